package bundle_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/bundle"
)

func workIn(t testing.TB, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
	}
}

func namesIn(c *bundle.Contents) (names []string) {
	for _, member := range c.Members {
		names = append(names, member.Name)
	}
	return names
}

func TestALayoutTakesItsAssetsAndNothingElse(t *testing.T) {
	workIn(t, map[string]string{
		"work/a.klt": "\ufeff// asset('unused.png')\r" + `asset("logo.svg"); /* asset("unused.png") */
			var text = "asset('unused.png') // unused.png", name = "jp";
			rule("a") { => [asset('logo.svg'), asset("flags/%{name}.png"), asset ( "logo.svg" )] };
			rule("b") { => asset(name) };
			rule("c") { => [asset("../private/key"), asset("../private/" + name)] };`,
		"work/logo.svg":   `<svg xmlns="http://www.w3.org/2000/svg"><image href="a%20mark.png"/><use href="#x"/><a href="unused.png"/></svg>`,
		"work/a mark.png": "", "work/unused.png": "", "work/flags/jp.png": "", "work/flags/.hidden": "", "private/key": "",
	})
	t.Chdir("work")
	contents, err := bundle.Gather("a.klt", typeset.Options{NoSystemFonts: true}, nil, nil)
	require.NoError(t, err)
	assert.Equal(t, []string{"layout/a.klt", "layout/logo.svg", "layout/a mark.png", "layout/flags/jp.png"}, namesIn(contents))
	require.Len(t, contents.Warnings, 3)
	assert.Contains(t, contents.Warnings[0].Error(), "a.klt:5:19: warning: this asset is not in the executable: its path is computed")
	assert.Contains(t, contents.Warnings[1].Message, "outside the folders")
	assert.Contains(t, contents.Warnings[2].Message, "outside the folders")
}

func TestALayoutTakesTheInstalledFamiliesThatItNames(t *testing.T) {
	workIn(t, map[string]string{"a.klt": `style("/", { font: "go, serif" });`, "b.klt": `style("/", {});`, ".fonts/go.ttf": string(goregular.TTF)})
	home, err := os.Getwd()
	require.NoError(t, err)
	t.Setenv("HOME", home)
	if runtime.GOOS != "linux" {
		t.Skip("this system keeps its fonts elsewhere")
	}
	named, err := bundle.Gather("a.klt", typeset.Options{}, nil, nil)
	require.NoError(t, err)
	assert.Contains(t, namesIn(named), "fonts/0000/go.ttf")
	unnamed, err := bundle.Gather("b.klt", typeset.Options{}, nil, []bundle.Flag{{Name: "output-profile", Value: "a.klt", IsFile: true}})
	require.NoError(t, err)
	assert.Equal(t, []string{"layout/b.klt", "flags/output-profile"}, namesIn(unnamed))
	assert.Equal(t, "flags/output-profile", unnamed.Flags[0].Value)
}

func smallExecutable(t testing.TB) []byte {
	t.Helper()
	folder := t.TempDir()
	engine, script := filepath.Join(folder, "engine"), filepath.Join(folder, "a.klt")
	require.NoError(t, errors.Join(os.WriteFile(engine, []byte("engine"), 0o666), os.WriteFile(script, []byte("return 1;"), 0o666)))
	contents, err := bundle.Gather(script, typeset.Options{}, nil, nil)
	require.NoError(t, err)
	require.NoError(t, contents.Write(filepath.Join(folder, "whole"), engine))
	whole, err := os.ReadFile(filepath.Join(folder, "whole"))
	require.NoError(t, err)
	return whole
}

func TestADamagedSizeIsNotAllocated(t *testing.T) {
	const sizeInDirectory = 24
	damaged, path := smallExecutable(t), filepath.Join(t.TempDir(), "damaged")
	binary.LittleEndian.PutUint32(damaged[bytes.Index(damaged, []byte("PK\x01\x02"))+sizeInDirectory:], 1<<30)
	require.NoError(t, os.WriteFile(path, damaged, 0o666))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := bundle.Open(path)
	runtime.ReadMemStats(&after)
	require.ErrorContains(t, err, "is damaged")
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(10<<20))
}

// FuzzOpen damages an executable at some place.
func FuzzOpen(f *testing.F) {
	whole := smallExecutable(f)
	for _, fromEnd := range []uint16{0, 8, 15, 60, 200} {
		f.Add(fromEnd, byte(0xff))
	}
	f.Fuzz(func(t *testing.T, fromEnd uint16, flipped byte) {
		damaged, path := slices.Clone(whole), filepath.Join(t.TempDir(), "damaged")
		damaged[len(whole)-1-int(fromEnd)%len(whole)] ^= flipped
		require.NoError(t, os.WriteFile(path, damaged, 0o666))
		b, err := bundle.Open(path)
		if b == nil {
			assert.NotZero(t, flipped, err)
			return
		}
		defer b.Close()
		if text, err := b.ReadFile(b.Main); err == nil {
			assert.Equal(t, "return 1;", string(text))
		}
	})
}
