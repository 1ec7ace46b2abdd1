package typeset

import (
	"cmp"
	"context"
	"io"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// Secrets keeps passwords out of messages. A template applies it to all that it returns or prints.
type Secrets = diag.Secrets

// SecretsOf is for a program's own messages about a record, and for the faults that it meets in reading one.
// The record may be nil. What a layout would pass to encrypt is not known, since no layout is run.
func (t *Template) SecretsOf(ctx context.Context, record *xmlsrc.Node) *Secrets {
	secrets := t.secretsOfAll()
	if record == nil {
		return secrets
	}
	if password, err := t.passwordOf(ctx, record); err == nil {
		secrets.Add(password)
	}
	if t.program == nil && record.Document().Instruction("kitty-layout") != nil {
		secrets.AreInData = true // The layout that it names may encrypt.
	}
	return secrets
}

// secretsOfAll is what is known before any document is read.
func (t *Template) secretsOfAll() *Secrets {
	secrets := &Secrets{AreInData: t.passwordFrom != nil || t.program != nil && t.program.MayEncrypt()}
	if t.options.PDF.Password != "" {
		secrets.Add(t.options.PDF.Password)
	}
	return secrets
}

// passwordOf returns the password that the options give a document or a record, or "".
func (t *Template) passwordOf(ctx context.Context, top *xmlsrc.Node) (string, error) {
	if t.passwordFrom == nil {
		return t.options.PDF.Password, nil
	}
	if top.Kind() == xmlsrc.RootNode {
		top = top.Document().Element()
	}
	found, err := t.passwordFrom.Eval(top, &xpath.Env{Context: ctx})
	if err != nil {
		return "", diag.Errorf(top.Pos(), "the password: %w", err)
	}
	password := found.String()
	if password == "" {
		return "", diag.Errorf(top.Pos(), "there is no password, since %s is empty", t.options.PDF.PasswordFrom)
	}
	return password, nil
}

// passwords is what a job knows of its own.
type passwords struct {
	secrets *Secrets
	// given comes from the options, and takes the place of the one that the layout passes to encrypt.
	given string
	// isRead is set once the document has been parsed.
	isRead bool
	log    *maskedLog
}

// find takes the password from a document before any script can print it.
func (p *passwords) find(ctx context.Context, t *Template, top *xmlsrc.Node) (err error) {
	p.isRead = true
	p.given, err = t.passwordOf(ctx, top)
	if p.given != "" {
		p.secrets.Add(p.given)
	}
	return err
}

// logFor returns where a layout's script is to print.
func (p *passwords) logFor(log io.Writer, mayEncrypt bool) io.Writer {
	if mayEncrypt {
		p.secrets.AreInData = true
	}
	if log == nil || p.secrets.IsEmpty() {
		return log
	}
	p.log = &maskedLog{to: log, secrets: p.secrets, waits: mayEncrypt}
	return p.log
}

func (p *passwords) protect(m *display.Metadata) {
	if p.given != "" {
		m.Protection = cmp.Or(m.Protection, &display.Protection{})
		m.Protection.Password = p.given
	}
}

// conceal ends a job: by now all of its passwords are known. It must be deferred.
func (p *passwords) conceal(report *Report, err *error) {
	if p.secrets.IsEmpty() {
		return
	}
	if p.log != nil {
		_ = p.log.flush() // The job's result does not depend on its log.
	}
	report.Warnings = p.secrets.Conceal(report.Warnings)
	switch {
	case *err == nil:
	case p.isRead:
		*err = p.secrets.Conceal(diag.AsList(*err))
	default:
		*err = p.secrets.ConcealUnread(diag.AsList(*err))
	}
}

// maskedLog takes the passwords out of what a script prints.
type maskedLog struct {
	to      io.Writer
	secrets *Secrets
	// waits holds the text back until the job ends, since a layout may print a password before it calls encrypt.
	waits bool
	held  []byte
}

func (l *maskedLog) Write(text []byte) (int, error) {
	// A script that prints without end must not fill the memory.
	const mostHeld = 1 << 20
	l.held = append(l.held, text...)
	endsLine := len(text) > 0 && text[len(text)-1] == '\n'
	if len(l.held) > mostHeld || endsLine && !l.waits {
		return len(text), l.flush()
	}
	return len(text), nil
}

func (l *maskedLog) flush() error {
	if len(l.held) == 0 {
		return nil
	}
	text := l.secrets.Mask(string(l.held))
	l.held = l.held[:0]
	_, err := io.WriteString(l.to, text)
	return err
}
