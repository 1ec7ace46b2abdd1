package replace

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
)

// The name of a claim's own file is .kitty-ID.tmp, and those of its temporary files are .kitty-ID-N.tmp.
const (
	namePrefix = ".kitty-"
	nameSuffix = ".tmp"
)

// Claim gives one run names for temporary files in and below a folder. It is safe for concurrent use.
//
// It is itself a file in the folder, which the run keeps locked. The system lets go of the lock however the run
// ends, so a claim that can be locked is a dead run's, and its files can go. Neither a file's age nor a process
// number could tell that: a merge may take hours, and a folder may be shared among machines.
type Claim struct {
	id    string
	file  *os.File
	names atomic.Uint64

	mu            sync.Mutex
	lastSubfolder string
}

// NewClaim clears away what dead runs left in a folder, and makes a claim there. It must be released.
func NewClaim(folder string) (*Claim, error) {
	clearAbandoned(folder)
	for {
		id := fmt.Sprintf("%016x", rand.Uint64())
		path := filepath.Join(folder, namePrefix+id+nameSuffix)
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return nil, err
		}
		claim := &Claim{id: id, file: file}
		if claim.hold() {
			return claim, nil
		}
		claim.Release()
	}
}

// hold locks a new claim. It fails if another run found the file first, and took it for an abandoned one.
func (c *Claim) hold() bool {
	// A file system that has no locks refuses them to other runs too, and they then leave the claim alone.
	if errors.Is(lock(c.file), errLocked) {
		return false
	}
	_, err := os.Lstat(c.file.Name())
	return !errors.Is(err, os.ErrNotExist)
}

// errLocked is what lock returns if someone else has the file.
var errLocked = errors.New("the file is locked")

// Name returns a new name for a file or a folder directly in the claim's folder.
func (c *Claim) Name() string {
	return fmt.Sprintf("%s%s-%d%s", namePrefix, c.id, c.names.Add(1), nameSuffix)
}

// NameIn returns a new path in a subfolder, which may be ".". Both start at the claim's folder.
func (c *Claim) NameIn(subfolder string) (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if subfolder != "." && subfolder != c.lastSubfolder {
		// The claim's file lists the subfolders, so that whoever clears up need not search a whole tree.
		if _, err := c.file.WriteString(strconv.Quote(subfolder) + "\n"); err != nil {
			return "", err
		}
		c.lastSubfolder = subfolder
	}
	return filepath.Join(subfolder, c.Name()), nil
}

// Release ends the claim. Its temporary files must have been renamed or removed.
func (c *Claim) Release() {
	_ = c.file.Close() // Windows removes no file that is open.
	_ = os.Remove(c.file.Name())
}
