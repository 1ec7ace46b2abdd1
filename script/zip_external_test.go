//go:build external

package script_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func outside(t *testing.T, command string) string {
	t.Helper()
	words := strings.Fields(command)
	output, err := exec.Command(words[0], words[1:]...).Output()
	require.NoError(t, err, command)
	return string(output)
}

func sampleFile(t *testing.T) string {
	t.Helper()
	t.Chdir(t.TempDir())
	var text strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&text, "%d whales\n", i*i)
	}
	require.NoError(t, os.WriteFile("log.txt", []byte(text.String()), 0o600))
	return text.String()
}

func TestOtherProgramsReadOurArchives(t *testing.T) {
	want := sampleFile(t)
	const sevenZip, bsdtar, unzip = "7zz x -so -psecret out.zip", "bsdtar -xOf out.zip --passphrase secret", "unzip -p -P secret out.zip"
	for options, readers := range map[string][]string{
		`{}`:                     {sevenZip, bsdtar, unzip},
		`{ method: "bzip2" }`:    {sevenZip, bsdtar, unzip},
		`{ method: "lzma" }`:     {sevenZip, bsdtar},
		`{ password: "secret" }`: {sevenZip, bsdtar},
		`{ password: "secret", method: "store" }`: {sevenZip, bsdtar},
		`{ password: "secret", method: "lzma" }`:  {sevenZip},
		`{ password: "secret", aes: false }`:      {sevenZip, bsdtar, unzip},
	} {
		_, err := runWithFiles(t, `new Zip("out.zip", File.WRITE).addFile("log.txt", `+options+`);`)
		require.NoError(t, err)
		for _, reader := range readers {
			assert.Equal(t, want, outside(t, reader), "%s: %s", options, reader)
		}
	}
}

func TestWeReadAndExtendOtherProgramsArchives(t *testing.T) {
	want := sampleFile(t)
	for _, writer := range []string{
		"zip", "zip -P secret", "zip -fz", "zip -Z bzip2",
		"7zz a -mm=LZMA", "7zz a -psecret -mem=ZipCrypto", "7zz a -psecret -mem=AES128", "7zz a -psecret -mem=AES192", "7zz a -psecret -mem=AES256 -mm=BZip2",
		"bsdtar --format zip -cf", "bsdtar --format zip --options zip:encryption=aes256 --passphrase secret -cf",
	} {
		outside(t, writer+" in.zip log.txt")
		output, err := runWithFiles(t, `var zip = new Zip("in.zip", File.APPEND, { password: "secret" });
			System.print(zip.extract("log.txt"));
			zip.addString("more", "and one more");`)
		require.NoError(t, err, writer)
		assert.Equal(t, want, output, writer)
		assert.Equal(t, want+"and one more", outside(t, "7zz x -so -psecret in.zip"), writer)
		require.NoError(t, os.Remove("in.zip"))
	}
}
