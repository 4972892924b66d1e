package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/heatprint/heatprint/internal/text"
)

const (
	tuDataset = "https://www.chrsmrrs.com/graphkerneldatasets"

	maxDownload int64 = 8 << 30 // bytes

	downloadAttempts = 3
	firstPause       = 250 * time.Millisecond
	longestSilence   = 30 * time.Second
)

// errNoSuchFile reads better than fs.ErrNotExist, which it stands for.
var errNoSuchFile error = noSuchFile{}

type noSuchFile struct{}

func (noSuchFile) Error() string        { return "no such file or folder" }
func (noSuchFile) Is(target error) bool { return target == fs.ErrNotExist }

// mayBeSetName reports whether source could name a TU set and not a mistyped
// path. A set's name has no folder or extension, and at TUDataset only a few
// are all in lower case.
func mayBeSetName(source, mirror string) bool {
	lowerCaseSets := strings.Fields(`alchemy_full aspirin benzene ethanol malonaldehyde naphthalene salicylic_acid toluene uracil
		deezer_ego_nets github_stargazers reddit_threads twitch_egos`)
	lower := strings.ToLower(source)
	if source == "" || source[0] == '-' || strings.Trim(lower, "abcdefghijklmnopqrstuvwxyz0123456789_-") != "" {
		return false
	}
	return mirror != tuDataset || source != lower || slices.Contains(lowerCaseSets, source) ||
		strings.HasSuffix(source, "_ct1") || strings.HasSuffix(source, "_ct2")
}

// loadByName loads a TU set from the cache, after downloading it if need be.
func loadByName(ctx context.Context, name string, options Options) (*Dataset, error) {
	mirror := strings.TrimRight(cmp.Or(options.Mirror, os.Getenv("HEATPRINT_MIRROR"), tuDataset), "/")
	if !mayBeSetName(name, mirror) {
		if mayBeSetName(name, "") {
			return nil, text.InFile(name, fmt.Errorf("%w; if you mean a TU set, mind the capitals, as in MUTAG", errNoSuchFile))
		}
		return nil, text.InFile(name, errNoSuchFile)
	}
	cache := cmp.Or(options.Cache, os.Getenv("HEATPRINT_CACHE"))
	if cache == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("there is no folder to keep %s in; set HEATPRINT_CACHE: %w", name, err)
		}
		cache = filepath.Join(base, "heatprint")
	}
	kept := filepath.Join(cache, name+".zip")
	if _, err := os.Stat(kept); err == nil {
		d, err := loadPath(ctx, kept, options)
		if err == nil || checkArchive(ctx, kept) == nil {
			return d, err
		} // a damaged copy is fetched again
	}
	if err := download(ctx, mirror+"/"+name+".zip", kept, options.Progress); err != nil {
		return nil, text.InFile(name, cmp.Or(ctx.Err(), fmt.Errorf("%w, and %w", errNoSuchFile, err)))
	}
	d, err := loadPath(ctx, kept, options)
	if err == nil {
		d.Notices = append(d.Notices, fmt.Sprintf("downloaded %s to %s", name, kept))
	}
	return d, err
}

// checkArchive makes sure that a zip holds a TU set, and that all checksums are right.
func checkArchive(ctx context.Context, path string) error {
	l := &loader{ctx: ctx}
	files, release, err := l.list(path)
	if err != nil {
		return err
	}
	defer release()
	sets := findTU(files)
	if len(sets) == 0 {
		return errors.New("it holds no TU set")
	}
	for _, f := range sets[0].parts {
		err := l.read(f, func(blocks *text.Splitter) error {
			_, err := io.Copy(io.Discard, blocks.Rest())
			return err
		})
		if err != nil {
			return cmp.Or(errors.Unwrap(err), err)
		}
	}
	return nil
}

// A finalError is a failure that another attempt will not mend.
type finalError struct{ error }

// download puts the archive at address in its place once it is whole and sound.
func download(ctx context.Context, address, path string, progress func(done, total int)) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return errors.New("HEATPRINT_MIRROR is not an http or https address")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("the cache cannot be written (set HEATPRINT_CACHE): %w", err)
	}
	for attempt, pause := 1, firstPause; ; attempt, pause = attempt+1, 4*pause {
		err := fetch(ctx, parsed, path, progress)
		if _, final := errors.AsType[finalError](err); err == nil || final {
			return err
		}
		if attempt == downloadAttempts {
			return fmt.Errorf("%d attempts to download %s failed (%w); check the network, or get the zip another way and give its path", attempt, parsed.Redacted(), err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}

func fetch(ctx context.Context, address *url.URL, path string, progress func(done, total int)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(longestSilence, func() { cancel(fmt.Errorf("the server was silent for %v", longestSilence)) })
	defer silence.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return finalError{err}
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return cmp.Or(errors.Unwrap(err), err) // without the address, which the caller gives
	}
	defer response.Body.Close()
	tooLarge := finalError{fmt.Errorf("%s is larger than the limit of %d GiB", address.Redacted(), maxDownload>>30)}
	switch code := response.StatusCode; {
	case code == http.StatusNotFound:
		return finalError{fmt.Errorf("no TU set has that name (%s was not found); names are case-sensitive, such as MUTAG or IMDB-BINARY", address.Redacted())}
	case code >= 500 || code == http.StatusTooManyRequests || code == http.StatusRequestTimeout:
		return errors.New(response.Status)
	case code != http.StatusOK:
		return finalError{fmt.Errorf("%s gave %s", address.Redacted(), response.Status)}
	case response.ContentLength > maxDownload:
		return tooLarge
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".download-*.zip")
	if err != nil {
		return finalError{err}
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	for done := int64(0); err != io.EOF; {
		var n int64
		if n, err = io.CopyN(draft, response.Body, 32<<10); err != nil && err != io.EOF {
			return err
		}
		if done += n; done > maxDownload {
			return tooLarge
		}
		silence.Reset(longestSilence)
		if progress != nil {
			progress(int(done), int(max(response.ContentLength, 0)))
		}
	}
	silence.Stop()
	if err := cmp.Or(draft.Chmod(0o644), draft.Close(), checkArchive(ctx, draft.Name())); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
