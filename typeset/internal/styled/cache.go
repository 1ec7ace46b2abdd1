package styled

import (
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// cacheSize is how many bytes of files a cache takes before it starts again.
const cacheSize = 8 << 20

// Cache compiles each file once for all the documents of a template. The zero Cache is empty.
type Cache struct {
	mu     sync.Mutex
	sheets map[sheetFile]func() compiled
	size   int
}

// sheetFile has the bytes themselves, so a file that has changed is compiled again.
type sheetFile struct {
	path, bytes string
	// encodings are what the link and the page say, if anything.
	encodings [2]string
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

// get calls compile outside the lock, so that other jobs wait only for the sheet that they need.
func (c *Cache) get(file sheetFile, compile func() compiled) compiled {
	c.mu.Lock()
	result, ok := c.sheets[file]
	if !ok {
		if c.sheets == nil || c.size+len(file.bytes) > cacheSize {
			c.sheets = map[sheetFile]func() compiled{}
			c.size = 0
		}
		result = sync.OnceValue(compile)
		c.sheets[file] = result
		c.size += len(file.bytes) + len(file.path)
	}
	c.mu.Unlock()
	found := result()
	if found.isCutShort {
		c.mu.Lock()
		delete(c.sheets, file)
		c.mu.Unlock()
	}
	return found
}
