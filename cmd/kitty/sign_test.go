//go:build unix

package main

import (
	"crypto/elliptic"
	"crypto/x509"
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/signtest"
)

const (
	signing = " --sign key.p12 --sign-password-file password.txt"
	// signedBill has a field of each kind that merging must keep apart.
	signedBill = `rule("bill") { &(n)
		metadata({ title: "Bill" });
		return paragraph(field({ name: "sum", value: n.attr("sum") }), field({ name: "seal", type: "signature" }));
	};`
)

func workWithKey(t *testing.T, files map[string]string) signtest.Identity {
	t.Helper()
	workIn(t, files)
	identity := signtest.New(t, signtest.ECDSA(t, elliptic.P256()))
	identity.Save(t, ".")
	return identity
}

func TestEveryCommandSigns(t *testing.T) {
	identity := workWithKey(t, map[string]string{"a.xml": plainDocument, "bills.xml": bills(3), "bill.klt": signedBill})
	const batch = "batch bills.xml --each /*/bill --layout bill.klt -q "
	for _, line := range []string{"build a.xml -o -", batch + "--merge -o -"} {
		got := kitty(t, line+signing, "")
		require.Empty(t, got.stderr, line)
		identity.RequireSigned(t, []byte(got.stdout))
	}

	status, answer := postXML(t, serveInProcess(t, "bill.klt"+signing), bill(1))
	require.Equal(t, http.StatusOK, status, answer)
	identity.RequireSigned(t, []byte(answer))

	// What was not signed, or was signed with another key, is not kept.
	const resumed = batch + "--resume -o out/{@id}.pdf"
	require.Zero(t, kitty(t, resumed, "").code)
	for range 2 {
		require.Zero(t, kitty(t, resumed+signing, "").code)
		signed := contentOf(t, "out/b2.pdf")
		identity.RequireSigned(t, []byte(signed))
		require.Zero(t, kitty(t, resumed+signing, "").code)
		assert.Equal(t, signed, contentOf(t, "out/b2.pdf"))
		identity = signtest.New(t, identity.Key)
		identity.Save(t, ".")
	}
}

func TestAKeyThatCannotSignWritesNothing(t *testing.T) {
	identity := workWithKey(t, map[string]string{"a.xml": plainDocument, "wrong.txt": "flotsam\n"})
	require.NoError(t, os.Mkdir("old", 0o777))
	signtest.New(t, identity.Key, func(c *x509.Certificate) { c.NotAfter = time.Now().Add(-time.Minute) }).Save(t, "old")
	for flags, want := range map[string]string{
		"--sign key.p12 --sign-password-file wrong.txt": "the password on the first line of wrong.txt is wrong",
		"--sign key.p12": "it needs a password",
		"--sign old/key.p12 --sign-password-file password.txt": `the certificate of "Harbour Office" expired on`,
		"--sign none.p12":                   "cannot read none.p12",
		"--sign=":                           "--sign needs the name of a file",
		"--sign-password-file password.txt": "needs --sign",
		"-o key.p12" + signing:              "it is one of the inputs",
		"-o a.png" + signing:                "--sign",
	} {
		got := kitty(t, "build a.xml "+flags, "")
		assert.NotZero(t, got.code, flags)
		assert.Contains(t, got.stderr, want)
		assert.NotContains(t, got.stderr, "flotsam")
		assert.NoFileExists(t, "a.pdf")
	}
}

func TestAPasswordIsReadAsEditorsSaveIt(t *testing.T) {
	workWithKey(t, map[string]string{"a.xml": plainDocument})
	for _, text := range []string{signtest.Password, "\ufeff" + signtest.Password + "\r\nsecond line"} {
		write(t, "password.txt", text)
		assert.Empty(t, kitty(t, "build a.xml"+signing, "").stderr)
	}
}

func TestNoInputReadsTheKeyOrItsPassword(t *testing.T) {
	workWithKey(t, map[string]string{
		"a.xml":      plainDocument,
		"key.klt":    `rule("document") { attach({ src: "key.p12" }); return "x"; };`,
		"linked.klt": `rule("document") { attach({ src: "alias.txt" }); return "x"; };`,
		"entity.xml": `<!DOCTYPE document [<!ENTITY p SYSTEM "password.txt">]><document>&p;</document>`,
	})
	require.NoError(t, os.Link("password.txt", "alias.txt"))
	for _, line := range []string{
		"build a.xml --layout key.klt", "build a.xml --layout linked.klt", "build entity.xml",
		"batch entity.xml -o {$number}.pdf",
	} {
		got := kitty(t, line+signing, "")
		assert.Equal(t, 1, got.code, line)
		assert.Contains(t, got.stderr, "it holds a key for signing, or the key's password", line)
		assert.NotContains(t, got.stderr, signtest.Password)
	}
}
