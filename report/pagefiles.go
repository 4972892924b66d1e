package report

import (
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/internal/atomicfile"
	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/version"
)

//go:embed page.html
var pageTemplate string

// WriteHTML writes the page as one file that needs no other, and has no script.
func (p *Page) WriteHTML(w io.Writer) error {
	t, err := template.New("page").Funcs(template.FuncMap{
		"svg":     inline,
		"half":    func(f Figure) bool { return f.width == halfWidth },
		"figures": Table.holdsFigures,
		"version": version.String,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

// inline returns a figure as an element. The canvas has escaped its text.
func inline(f Figure) (template.HTML, error) {
	var out strings.Builder
	err := f.Write(&out, SVG)
	_, element, _ := strings.Cut(out.String(), "<svg")
	return template.HTML("<svg" + element), err
}

// indexFile lists the files of [Page.WriteFiles] with their captions.
const indexFile = "heatprint-figures.md"

// WriteFiles writes each figure as SVG, PDF and PNG, and each table as Markdown
// and LaTeX, into a folder. What an earlier call wrote there goes, and other
// files stay: if one has a name that is needed, nothing is written.
func (p *Page) WriteFiles(ctx context.Context, dir string) error {
	type file struct {
		name  string
		write func(io.Writer) error
	}
	var items [][]file
	var index strings.Builder
	names := fileNames{}
	add := func(caption string, formats ...file) {
		index.WriteString("-")
		for _, f := range formats {
			fmt.Fprintf(&index, " %s", link(f.name))
		}
		fmt.Fprintf(&index, ": %s\n", markdown(caption))
		items = append(items, formats)
	}
	for _, s := range p.Sections {
		for _, f := range s.Figures {
			var formats []file
			stem := names.next(s.subject, f.kind)
			for _, format := range Formats() {
				formats = append(formats, file{stem + "." + string(format), func(w io.Writer) error { return f.Write(w, format) }})
			}
			add(f.Caption, formats...)
		}
		for _, t := range s.Tables {
			stem := names.next(s.subject, "table")
			add(s.Heading+".", file{stem + ".md", t.WriteMarkdown}, file{stem + ".tex", t.WriteLaTeX})
		}
	}

	earlier, _ := os.ReadFile(filepath.Join(dir, indexFile)) // without it, nothing goes
	stale := func(name string) bool { return strings.Contains(string(earlier), link(name)) }
	for _, f := range slices.Concat(items...) {
		if _, err := os.Lstat(filepath.Join(dir, f.name)); err == nil && !stale(f.name) {
			return fmt.Errorf("%s is in the way, and no report wrote it; move it, or choose another folder", filepath.Join(dir, f.name))
		}
	}
	return atomicfile.WriteDir(dir, stale, func(draft string) error {
		// A plot adjusts its axes as it is drawn, so one figure's formats take turns.
		err := parallel.For(ctx, len(items), func(i int) error {
			for _, f := range items[i] {
				if err := atomicfile.Write(filepath.Join(draft, f.name), f.write); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		return atomicfile.WriteBytes(filepath.Join(draft, indexFile), []byte(index.String()))
	})
}

func link(name string) string { return fmt.Sprintf("[%s](%[1]s)", name) }

// fileNames hands out names that are safe on any system and in LaTeX, and that
// differ in more than letter case.
type fileNames map[string]bool

func (taken fileNames) next(subject, kind string) string {
	const longestSubject = 80
	unsafe := regexp.MustCompile(`[^A-Za-z0-9]+`)
	clean := func(s string) string {
		s = unsafe.ReplaceAllString(s, "-")
		return strings.Trim(s[:min(len(s), longestSubject)], "-")
	}
	stem := clean(kind)
	if subject != kind {
		stem = joined("-", clean(subject), stem)
	}
	name := stem
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s-%d", stem, n)
	}
	taken[strings.ToLower(name)] = true
	return name
}
