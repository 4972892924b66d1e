package dataset

import (
	"hash/maphash"
	"strconv"
	"sync"

	"github.com/heatprint/heatprint/internal/text"
)

// A key stands for the name of a node or graph. A name that is a small natural
// number is its own key; the others count down from -1 in their list.
type key = int32

// A nameList gives keys to the names in a batch.
type nameList struct {
	// While the batch is being read:
	names    []string
	keys     keyMap // by the names as they are spelt
	spelling []byte

	packed text.Packed  // the names, once it has been read
	shared *sharedNames // if not nil, it stands in for all the above
}

// sharedNames is one list for batches that are read side by side, so that a name
// is decoded and kept once. Which key it gets is left to chance, and decides nothing.
type sharedNames struct {
	shards [64]struct {
		sync.Mutex
		keys keyMap
		_    [40]byte // a cache line each
	}
	adding sync.Mutex
	names  []string
}

var shardSeed = maphash.MakeSeed()

// key returns the key of a name, which decode turns into text if it is new.
func (l *nameList) key(raw []byte, decode func([]byte) (string, error)) (key, error) {
	if n, ok := text.Natural(raw); ok {
		return key(n), nil
	}
	keys := &l.keys
	if l.shared != nil {
		shard := &l.shared.shards[maphash.Bytes(shardSeed, raw)%uint64(len(l.shared.shards))]
		shard.Lock()
		defer shard.Unlock()
		keys = &shard.keys
	}
	if k, ok := keys.get(raw); ok {
		return k, nil
	}
	name, err := decode(raw)
	if err != nil {
		return 0, err
	}
	k := l.add(name)
	keys.set(raw, k)
	return k, nil
}

// keyOf is key for a name that is a string.
func (l *nameList) keyOf(name string, decode func([]byte) (string, error)) (key, error) {
	if n, ok := text.Natural(name); ok {
		return key(n), nil
	}
	l.spelling = append(l.spelling[:0], name...)
	return l.key(l.spelling, decode)
}

// pack ends the reading, and keeps the names in as little memory as will do.
func (l *nameList) pack() (err error) {
	l.packed, err = text.Pack(l.names)
	l.names, l.keys, l.spelling = nil, keyMap{}, nil
	return err
}

func (l *nameList) add(name string) key {
	if n, ok := text.Natural(name); ok {
		return key(n)
	}
	names := &l.names
	if l.shared != nil {
		l.shared.adding.Lock()
		defer l.shared.adding.Unlock()
		names = &l.shared.names
	}
	*names = append(*names, name)
	return ^key(len(*names) - 1)
}

func (l *nameList) name(k key) string {
	switch {
	case k >= 0:
		return strconv.Itoa(int(k))
	case l.shared != nil:
		return l.shared.names[^k]
	case l.names != nil:
		return l.names[^k]
	}
	return l.packed.At(int(^k))
}

// A keyMap finds keys by spelling. It holds short spellings in place, which
// spares a large graph one cache miss in two, and the collector their pointers.
type keyMap struct {
	short map[shortName]key
	long  map[string]key
}

// A shortName is a spelling, and in the last byte its length.
type shortName [16]byte

func shorten(raw []byte) (name shortName, fits bool) {
	name[len(name)-1] = byte(copy(name[:], raw))
	return name, len(raw) < len(name)
}

func (m *keyMap) get(raw []byte) (k key, found bool) {
	if name, fits := shorten(raw); fits {
		k, found = m.short[name]
	} else {
		k, found = m.long[string(raw)]
	}
	return k, found
}

func (m *keyMap) set(raw []byte, k key) {
	if m.short == nil {
		m.short, m.long = map[shortName]key{}, map[string]key{}
	}
	if name, fits := shorten(raw); fits {
		m.short[name] = k
	} else {
		m.long[string(raw)] = k
	}
}
