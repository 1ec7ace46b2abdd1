package batch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/replace"
)

// folder is where the PDFs go. No name and no link leads out of it.
type folder struct {
	names   *Names
	setter  *Setter
	root    *os.Root
	claim   *replace.Claim
	journal *journal
	// data is the files that the records come from.
	data []fs.FileInfo

	// These belong to the goroutine that admits records. taken has the number of the record that got each name.
	taken   map[nameKey]int32
	records recordDigests
}

// nameKey is the same for names that some file system takes for the same.
type nameKey [12]byte

func keyOf(name string) nameKey {
	digest := sha256.Sum256([]byte(strings.ToLower(norm.NFC.String(name))))
	return nameKey(digest[:])
}

func openFolder(j *Job, setter *Setter, files Files, setup digest) (f *folder, err error) {
	f = &folder{names: files.Names, setter: setter, taken: map[nameKey]int32{}}
	path := f.names.folder
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, cannotWrite(path, err)
	}
	f.root, err = os.OpenRoot(path)
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	f.journal, err = openJournal(f.root, setup, files.Resume)
	if err != nil {
		return nil, errors.Join(cannotWrite(filepath.Join(path, journalName), err), f.root.Close())
	}
	f.claim, err = replace.NewClaim(path)
	if err != nil {
		return nil, errors.Join(cannotWrite(path, err), f.journal.close(), f.root.Close())
	}
	for _, input := range j.Inputs {
		if info, err := os.Stat(input.Name); err == nil {
			f.data = append(f.data, info)
		}
	}
	return f, nil
}

func (f *folder) close() error {
	f.claim.Release()
	return errors.Join(f.journal.close(), f.root.Close())
}

// file is the place of one record's PDF.
type file struct {
	*folder
	// name starts at the folder.
	name    string
	key     nameKey
	record  digest
	secrets *diag.Secrets
	// inputs are the files that the layout read, once it has run.
	inputs []string
}

// admit gives a record its name, and keeps its PDF if that is up to date.
func (f *folder) admit(ctx context.Context, t *Task) {
	if t.Record == nil {
		f.admitUnread(t)
		return
	}
	secrets := f.setter.Template.SecretsOf(ctx, t.Record)
	name, shown, err := f.freeName(ctx, t, secrets)
	if t.outcome.Status == Failed && err != nil {
		return // The record's own fault is likely to be why it has no name.
	}
	if err != nil {
		t.fail(concealed(secrets, err))
		return
	}
	t.file = &file{
		folder: f, name: name, key: keyOf(name),
		record: f.records.of(t.Record), secrets: secrets,
	}
	f.taken[t.file.key] = int32(t.outcome.Number)
	t.outcome.Output = filepath.Join(f.names.folder, shown)
	if shown != name {
		warning := diag.Warningf(t.Record.Pos(), "the name of %s gives its password away", t.outcome.Output).
			WithHint("name the PDF after another field")
		t.outcome.Warnings = append(t.outcome.Warnings, concealed(secrets, warning)...)
	}
	if t.outcome.Status == Failed {
		return
	}
	n, isUpToDate := f.journal.vouchesFor(t.file)
	showsOtherNumber := n.Number != 0 && n.Number != t.outcome.Number
	if isUpToDate && !showsOtherNumber {
		n.keep(t)
	}
}

// admitUnread gives a name to a record that could not be read, if it can, so that its earlier PDF is moved aside.
func (f *folder) admitUnread(t *Task) {
	name, isKnown := f.names.withoutRecord(t)
	key := keyOf(name)
	if _, isTaken := f.taken[key]; !isKnown || isTaken {
		return
	}
	f.taken[key] = int32(t.outcome.Number)
	t.file = &file{folder: f, name: name, key: key}
	t.outcome.Output = filepath.Join(f.names.folder, name)
}

// freeName returns the name of a record's PDF if no earlier record has it, and the form of it that may be shown.
func (f *folder) freeName(ctx context.Context, t *Task, secrets *diag.Secrets) (name, shown string, err error) {
	name, err = f.names.of(ctx, t)
	if err != nil {
		return "", "", err
	}
	shown = name
	if options := &f.setter.Options.PDF; options.Password != "" || options.PasswordFrom != "" {
		shown, err = f.names.withoutPassword(ctx, t, secrets, options.PasswordFrom)
		if err != nil {
			return "", "", err
		}
	}
	if first, isTaken := f.taken[keyOf(name)]; isTaken {
		path := filepath.Join(f.names.folder, shown)
		return "", "", diag.Errorf(t.Record.Pos(), "%s is already the name of record %d", path, first).
			WithHint("add a field that tells them apart, or {$number}; letter case does not count")
	}
	return name, shown, nil
}

func (f *file) write(pdf []byte, n note) error {
	d, err := f.begin()
	if err != nil {
		return err
	}
	_, err = d.out.Write(pdf)
	if err == nil {
		err = d.complete(n)
	}
	if err != nil {
		d.discard()
	}
	return err
}

// draft is a PDF that is being written under a temporary name.
type draft struct {
	*file
	temporary string
	out       *os.File
}

func (f *file) begin() (d *draft, err error) {
	permissions := fs.FileMode(0o666)
	if old, err := f.root.Lstat(f.name); err == nil {
		if err := f.checkReplaceable(old); err != nil {
			return nil, err
		}
		if old.Mode().IsRegular() {
			permissions = old.Mode().Perm()
		}
	}
	d = &draft{file: f}
	if d.temporary, err = f.claim.NameIn(filepath.Dir(f.name)); err != nil {
		return nil, err
	}
	if d.out, err = f.create(d.temporary, permissions); err != nil {
		return nil, err
	}
	return d, nil
}

// complete gives the PDF its name, but only after the journal has it.
func (d *draft) complete(n note) error {
	info, statErr := d.out.Stat()
	if err := errors.Join(statErr, d.out.Close()); err != nil {
		return err
	}
	if err := d.journal.add(d.file, info, n); err != nil {
		return err
	}
	return d.root.Rename(d.temporary, d.name)
}

// discard leaves what it cannot remove to the next run.
func (d *draft) discard() {
	_ = d.out.Close()
	_ = d.root.Remove(d.temporary)
}

// create makes a new file, and its folders if it turns out to need any.
func (f *folder) create(name string, permissions fs.FileMode) (*os.File, error) {
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	out, err := f.root.OpenFile(name, flags, permissions)
	if !errors.Is(err, fs.ErrNotExist) {
		return out, err
	}
	if err := f.root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return nil, err
	}
	return f.root.OpenFile(name, flags, permissions)
}

var errIsInput = errors.New("it is one of the inputs")

// checkReplaceable refuses what has the PDF's name but cannot be an earlier PDF.
func (f *file) checkReplaceable(old fs.FileInfo) error {
	if old.IsDir() {
		return errors.New("it is a folder")
	}
	for _, path := range f.inputs {
		if os.SameFile(old, f.journal.input(path).info) {
			return errIsInput
		}
	}
	// Only a name that is not a PDF's can be that of data, and there may be a file of data for each record.
	if strings.EqualFold(filepath.Ext(f.name), ".pdf") {
		return nil
	}
	for _, data := range f.data {
		if os.SameFile(old, data) {
			return errIsInput
		}
	}
	return nil
}

// collect moves aside the earlier PDF of a record that has failed. Under its name it would be sent as this run's,
// and it is not deleted, since it may be the only copy.
func (f *folder) collect(t *Task) {
	if t.outcome.Status != Failed || t.file == nil {
		return
	}
	suffix, err := t.file.moveAside()
	if err != nil {
		fault := confine.PathError("cannot move aside the earlier", t.outcome.Output, err)
		t.outcome.Errors = append(t.outcome.Errors, Problems(fault)...)
	} else if suffix != "" {
		t.outcome.MovedTo = t.outcome.Output + suffix
	}
}

// moveAside returns what it added to the name, which is "" if there was nothing to move.
func (f *file) moveAside() (suffix string, err error) {
	old, err := f.root.Lstat(f.name)
	hasEarlierPDF := err == nil && f.checkReplaceable(old) == nil
	if !hasEarlierPDF {
		return "", nil
	}
	suffix = ".old"
	for n := 2; f.has(f.name + suffix); n++ {
		suffix = fmt.Sprintf(".old%d", n)
	}
	return suffix, f.root.Rename(f.name, f.name+suffix)
}

func (f *folder) has(name string) bool {
	_, err := f.root.Lstat(name)
	return err == nil
}
