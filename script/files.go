package script

import "github.com/kitty-typeset/kitty/script/internal/files"

// FileReader finds and reads a file for a script, or refuses to. The name is for positions in messages.
// Its error for a file that does not exist is an fs.ErrNotExist.
type FileReader = files.Reader

// SetFileReader lets a script without the System option read files, through read alone:
// with File.load, File.exists, CSV.parse, JSON.parseFile and XmlDom.parseFile.
func SetFileReader(c *Context, read FileReader) { files.SetReader(c, read) }
