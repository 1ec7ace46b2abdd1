package batch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
)

// parts writes a merged run as files of so many records, each of which is one entry of the journal.
// A run that is resumed but not split has one part.
type parts struct {
	*merging
	folder *folder

	// These belong to the goroutine that admits records. digests has that of each part, if the run is resumed.
	digests    []digest
	admitting  *part
	sheetsKept int

	// These belong to the goroutine that collects. open is the part that has some records but not all.
	open          *part
	ended         int
	sheets, pages int
}

// part is one file of a run.
type part struct {
	*file
	index int
	path  string
	// earlier is the journal's note on a file that is kept, and is otherwise nil.
	earlier *note
	// done is closed when the part has ended. sheetsAfter then counts the run's sheets up to its end.
	done        chan struct{}
	sheetsAfter int

	// The rest belongs to the goroutine that collects. Until a record has been set there is no draft and no volume.
	draft  *draft
	volume *volume
	// outcomes wait for the file, since a record is not written until that is.
	outcomes   []Outcome
	note       note
	hasFailure bool
	isInput    map[string]bool
}

func (m *merging) writeParts(ctx context.Context) (Summary, error) {
	sources, err := m.start(ctx)
	if err != nil {
		return Summary{}, err
	}
	names, _ := m.names() // They have been checked.
	out, err := openFolder(m.job, m.pipeline.setter, Files{Names: names, Resume: m.Resume}, m.digest())
	if err != nil {
		return Summary{}, err
	}
	ps := &parts{merging: m, folder: out}
	if m.Resume && len(out.journal.earlier) > 0 {
		ps.digests = ps.digestsOf(ctx, sources)
	}
	m.pipeline.admit = ps.admit
	m.pipeline.collect = func(t *Task) error { return ps.collect(ctx, t) }
	m.pipeline.finish = func() error { return ps.finish(ctx) }
	summary, err := m.pipeline.run(ctx, sources)
	summary.Pages = ps.pages
	if ps.open != nil && ps.open.draft != nil {
		ps.open.draft.discard()
	}
	if err == nil && summary.Written+summary.Kept == 0 {
		err = errNothingToMerge
	}
	return summary, errors.Join(err, out.close())
}

// digest identifies what decides every file of a run.
func (m *merging) digest() digest {
	hash := sha256.New()
	fmt.Fprintf(hash, "%x %q %t %d %#v", m.job.digest(), m.job.mergedTitle(), m.Duplex, m.Split, m.Labels)
	if m.Bookmark != nil {
		fmt.Fprintf(hash, " %q %q", m.Bookmark.literals, m.Bookmark.fields)
	}
	return digest(hash.Sum(nil))
}

// locate returns the index of the part that has the record with a number, and the record's index in it.
func (m *merging) locate(number int) (part, index int) {
	if m.Split == 0 {
		return 0, number - 1
	}
	return (number - 1) / m.Split, (number - 1) % m.Split
}

// collect adds a record to its part, and ends the part if that was its last.
func (ps *parts) collect(ctx context.Context, t *Task) error {
	p := t.part
	ps.open = p
	for _, path := range t.result.Inputs {
		if !p.isInput[path] {
			path = strings.Clone(path) // It may be a slice of the record's whole text.
			p.isInput[path] = true
			p.inputs = append(p.inputs, path)
		}
	}
	switch t.outcome.Status {
	case Written:
		if err := ps.add(ctx, p, t); err != nil {
			return err
		}
	case Failed:
		p.hasFailure = true
	default:
	}
	if t.outcome.Status != Failed {
		t.outcome.Output = p.path
		t.outcome.FirstSheet = ps.sheets + 1
	}
	ps.sheets += t.outcome.Sheets
	p.outcomes = append(p.outcomes, t.outcome)
	if len(p.outcomes) == ps.Split {
		return ps.end(ctx, p)
	}
	return nil
}

func (ps *parts) add(ctx context.Context, p *part, t *Task) (err error) {
	if p.draft == nil {
		if p.draft, err = p.begin(); err != nil {
			return cannotWrite(p.path, err)
		}
		if p.volume, err = ps.newVolume(namedWriter{p.draft.out, p.path}, p.index == 0); err != nil {
			return err
		}
		p.note.FirstSheet = t.outcome.FirstSheet
	}
	if err := p.volume.add(ctx, t.pages, &t.outcome); err != nil {
		return err
	}
	p.record = followedBy(p.record, t.digest)
	p.note.ShowsRunSheet = p.note.ShowsRunSheet || t.result.Asked.RunSheet
	p.note.Records = append(p.note.Records, noteOnMerged(t))
	return nil
}

// end gives a part's file its name, and reports its records.
func (ps *parts) end(ctx context.Context, p *part) error {
	switch {
	case p.volume != nil:
		if err := ps.complete(ctx, p); err != nil {
			return err
		}
	case p.earlier == nil:
		suffix, err := p.moveAside()
		if err != nil {
			return confine.PathError("cannot move aside the earlier", p.path, err)
		}
		if suffix != "" {
			p.outcomes[0].MovedTo = p.path + suffix
		}
	}
	ps.open = nil
	ps.ended++
	p.sheetsAfter = ps.sheets
	close(p.done)
	for i := range p.outcomes {
		if err := ps.pipeline.report(&p.outcomes[i]); err != nil {
			return err
		}
	}
	return nil
}

func (ps *parts) complete(ctx context.Context, p *part) error {
	if err := p.volume.close(ctx); err != nil {
		return err
	}
	if p.hasFailure {
		p.record = digest{} // No records have this digest, so resuming gives the failed ones another try.
	}
	// Only now are all the files known that the layout read.
	if old, err := p.root.Lstat(p.name); err == nil {
		if err := p.checkReplaceable(old); err != nil {
			return cannotWrite(p.path, err)
		}
	}
	if err := p.draft.complete(p.note); err != nil {
		return cannotWrite(p.path, err)
	}
	ps.pages += p.volume.pages
	return nil
}

// finish ends the last part, and moves aside the files beyond it that a longer run has left. They would be printed.
func (ps *parts) finish(ctx context.Context) error {
	if ps.open != nil {
		if err := ps.end(ctx, ps.open); err != nil {
			return err
		}
	}
	for index := ps.ended; ps.Split > 0; index++ {
		p := ps.newPart(index)
		suffix, err := p.moveAside()
		if err != nil {
			return confine.PathError("cannot move aside the earlier", p.path, err)
		}
		if suffix == "" {
			break
		}
		if err := ps.pipeline.report(&Outcome{Status: Outdated, Output: p.path, MovedTo: p.path + suffix}); err != nil {
			return err
		}
	}
	return nil
}

func (ps *parts) newPart(index int) *part {
	name := ps.folder.names.ofPart(index, ps.Split)
	return &part{
		file:  &file{folder: ps.folder, name: name, key: keyOf(name)},
		index: index, path: filepath.Join(ps.folder.names.folder, name),
		done: make(chan struct{}), isInput: map[string]bool{},
	}
}
