package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"unicode"
)

// writeSources writes a workload's files into a folder. Each template starts from the same seed and asks for its text
// in the same order, so all the programs get the same words.
func (o options) writeSources(w workload, folder string) error {
	words, err := readVocabulary(o.repository)
	if err != nil {
		return err
	}
	files, err := fs.Glob(sources, "*/"+w.name+".*")
	if err != nil {
		return err
	}
	for _, file := range files {
		text, err := sources.ReadFile(file)
		if err != nil {
			return err
		}
		if w.kind != scriptKind {
			size := max(1, int(float64(w.size)*o.scale))
			if text, err = fill(text, &writer{rand.New(rand.NewPCG(o.seed, 0)), words, size}); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
		if err := os.WriteFile(filepath.Join(folder, path.Base(file)), text, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func fill(text []byte, w *writer) ([]byte, error) {
	// Braces are taken by all three languages.
	parsed, err := template.New("").Delims("«", "»").Parse(string(text))
	if err != nil {
		return nil, err
	}
	var filled bytes.Buffer
	err = parsed.Execute(&filled, w)
	return filled.Bytes(), err
}

// vocabulary comes from two of the examples. It keeps their repeats, so that drawing from it gives the lengths and
// the frequencies of real text. It has only letters, which need no escape in any language.
type vocabulary struct {
	words []string
	kanji []rune
}

func readVocabulary(repository string) (vocabulary, error) {
	english, err := os.ReadFile(filepath.Join(repository, "examples", "book", "book.xml"))
	if err != nil {
		return vocabulary{}, fmt.Errorf("run this from the root of the repository: %w", err)
	}
	japanese, err := os.ReadFile(filepath.Join(repository, "examples", "story", "story.xml"))
	if err != nil {
		return vocabulary{}, err
	}
	text := regexp.MustCompile(`<[^>]*>|&\w+;`).ReplaceAllString(string(english), " ")
	isOther := func(char rune) bool { return !unicode.Is(unicode.Han, char) }
	return vocabulary{
		words: regexp.MustCompile(`\b[a-z]+\b`).FindAllString(text, -1),
		kanji: slices.DeleteFunc([]rune(string(japanese)), isOther),
	}, nil
}

// writer is what the templates take their text from.
type writer struct {
	random *rand.Rand
	vocabulary
	// Size is the workload's, after scaling.
	Size int
}

// Number returns one from least to most.
func (w *writer) Number(least, most int) int { return least + w.random.IntN(most-least+1) }

// Amount returns a price with its cents.
func (w *writer) Amount() string { return fmt.Sprintf("%d.%02d", w.Number(1, 999), w.Number(0, 99)) }

// Word returns one in lower case. One in ten is a compound, so that a long text goes on bringing new words as a real
// one does. Otherwise a program that remembers the shapes of words would have too easy a job.
func (w *writer) Word() string {
	word := w.words[w.random.IntN(len(w.words))]
	if w.random.IntN(10) == 0 {
		word += w.words[w.random.IntN(len(w.words))]
	}
	return word
}

// Japanese returns from least to most sentences of kanji and kana, which mean nothing.
func (w *writer) Japanese(least, most int) string {
	var text strings.Builder
	for range w.Number(least, most) {
		for range w.Number(4, 12) {
			text.WriteRune(w.kanji[w.random.IntN(len(w.kanji))])
			for range w.Number(1, 3) {
				text.WriteRune(rune(w.Number('あ', 'ろ')))
			}
		}
		text.WriteRune('。')
	}
	return text.String()
}

// Phrase returns from least to most words, the first with a capital.
func (w *writer) Phrase(least, most int) string {
	words := make([]string, w.Number(least, most))
	for i := range words {
		words[i] = w.Word()
	}
	phrase := strings.Join(words, " ")
	return strings.ToUpper(phrase[:1]) + phrase[1:]
}

// Sentences returns from least to most of them.
func (w *writer) Sentences(least, most int) string {
	sentences := make([]string, w.Number(least, most))
	for i := range sentences {
		sentences[i] = w.Phrase(4, 14) + ", " + strings.ToLower(w.Phrase(3, 12)) + "."
	}
	return strings.Join(sentences, " ")
}
