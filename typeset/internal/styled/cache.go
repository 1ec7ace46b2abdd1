package styled

import (
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/typeset/internal/memo"
)

// cacheSize is how many bytes of files a cache takes before it starts again.
const cacheSize = 8 << 20

// Cache compiles each sheet once for all the documents of a template. The zero Cache is empty.
type Cache struct {
	mu     sync.Mutex
	sheets map[cacheKey]cacheEntry
	size   int
	// embedded has the sheets of style elements, by their text.
	embedded memo.Map[string, compiled]
	parts    memo.Map[*cascade.Computed, *part]
}

// sheetFile has the bytes themselves, so a file that has changed is compiled again.
type sheetFile struct {
	path, bytes string
	// encodings are what the link and the page say, if anything.
	encodings [2]string
}

// cacheKey has only the length of a file's bytes, since comparing them costs far less than hashing them.
type cacheKey struct {
	path      string
	length    int
	encodings [2]string
}

type cacheEntry struct {
	bytes  string
	result func() compiled
}

// compiled is a sheet with what is wrong in it.
type compiled struct {
	sheet  *css.Sheet
	faults diag.List
	// size is the memory that compiling it took.
	size int
	// isCutShort says that the job which compiled it was stopped. Such a sheet is of no use to any job.
	isCutShort bool
}

// readBuffers holds only scratch memory. Each record reads its sheets again, to see whether they have changed.
var readBuffers = sync.Pool{New: func() any { return new([]byte) }}

// read returns a file that is read by a function, which may use the memory of the buffer that it is given.
// If the cache has the same bytes, they are not copied again.
func (c *Cache) read(path string, encodings [2]string, read func(buffer []byte) ([]byte, error)) (sheetFile, error) {
	buffer := readBuffers.Get().(*[]byte)
	defer readBuffers.Put(buffer)
	data, err := read(*buffer)
	if err != nil {
		return sheetFile{}, err
	}
	*buffer = data
	c.mu.Lock()
	bytes := c.sheets[cacheKey{path, len(data), encodings}].bytes
	c.mu.Unlock()
	if bytes != string(data) {
		bytes = string(data)
	}
	return sheetFile{path, bytes, encodings}, nil
}

// get calls compile outside the lock, so that other jobs wait only for the sheet that they need.
func (c *Cache) get(file sheetFile, compile func() compiled) compiled {
	key := cacheKey{file.path, len(file.bytes), file.encodings}
	c.mu.Lock()
	entry, ok := c.sheets[key]
	if !ok || entry.bytes != file.bytes {
		if c.sheets == nil || c.size+len(file.bytes) > cacheSize {
			c.sheets = map[cacheKey]cacheEntry{}
			c.size = 0
		}
		entry = cacheEntry{file.bytes, sync.OnceValue(compile)}
		c.sheets[key] = entry
		c.size += len(file.bytes) + len(file.path)
	}
	c.mu.Unlock()
	found := entry.result()
	if found.isCutShort {
		c.mu.Lock()
		delete(c.sheets, key)
		c.mu.Unlock()
	}
	return found
}
