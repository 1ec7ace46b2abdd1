package server_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/batch"
	"github.com/kitty-typeset/kitty/typeset/server"
)

const cardLayout = `
	var greeting = param("greeting", "Hello");
	rule("record") { &(n) => [greeting, " ", apply()] };
	rule("sum") { &(n) => Decimal(n).format("en") };
	rule("img") { &(n) => image(n.attr("src")) };
	rule("doubt") { &(n) => warn("a doubt\r\nX-Injected: 1", n) };
	rule("endless") { &(n) System.println("begun"); while (true) {} };`

const card = "<record><name>Quay</name></record>"

// serve returns a server of card.klt, and the folder above that of the template.
func serve(t *testing.T, options server.Options) (*server.Server, string) {
	t.Helper()
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))))
	above := t.TempDir()
	for name, text := range map[string]string{
		"templates/card.klt": cardLayout, "templates/logo.png": picture.String(), "fonts/secret.png": picture.String(), "other.klt": `error("ran");`,
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(above, name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(above, name), []byte(text), 0o666))
	}
	options.Setup.Options.FontDirs = []string{filepath.Join(above, "fonts")}
	s, err := server.New([]string{filepath.Join(above, "templates")}, options)
	require.NoError(t, err)
	return s, above
}

// ask sends a request such as "POST /card", with headers such as "Accept: application/json".
func ask(s *server.Server, line string, body io.Reader, headers ...string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(line, " ")
	request := httptest.NewRequest(method, "http://localhost:8080"+path, body)
	request.Header.Set("Content-Type", "application/xml")
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
		if name == "Host" {
			request.Host = value
		}
	}
	response := httptest.NewRecorder()
	s.ServeHTTP(response, request)
	return response
}

func post(s *server.Server, body string, headers ...string) *httptest.ResponseRecorder {
	return ask(s, "POST /card", strings.NewReader(body), headers...)
}

func TestARecordInAnyFormatGivesTheSamePDF(t *testing.T) {
	s, _ := serve(t, server.Options{})
	want := post(s, "<record><name>Möwe</name></record>")
	require.Equal(t, http.StatusOK, want.Code, want.Body)
	assert.Equal(t, "application/pdf", want.Header().Get("Content-Type"))
	assert.Equal(t, "1", want.Header().Get("Kitty-Pages"))
	for mediaType, body := range map[string]string{
		"application/json": `{"name": "Möwe"}`, "Text/CSV; charset=windows-1252": "name\r\nM\xf6we\r\n",
		"application/card+xml": `<?kitty-layout href="../other.klt"?><record><name>Möwe</name></record>`,
	} {
		assert.Equal(t, want.Body.String(), post(s, body, "Content-Type: "+mediaType).Body.String(), mediaType)
	}
	assert.NotEqual(t, post(s, card).Body.String(), ask(s, "POST /card?greeting=Ahoy", strings.NewReader(card)).Body.String())
	assert.Equal(t, []string{`"request:1:9: warning: a doubt  X-Injected: 1"`}, post(s, "<record><doubt/></record>").Header().Values("Kitty-Warning"))
}

func TestRefusalsSayWhy(t *testing.T) {
	s, above := serve(t, server.Options{BodyLimit: 500, Timeout: 2 * time.Second, Setup: batch.Setup{Params: map[string]string{"greeting": "Hi"}}})
	for _, c := range []struct {
		response *httptest.ResponseRecorder
		status   int
		text     string
	}{
		{ask(s, "GET /health", nil), 200, "ok"},
		{ask(s, "GET /card", nil), 405, "post a record"},
		{ask(s, "POST /../other", nil), 404, "post a record to /card"},
		{ask(s, "POST /card?greeting=x", strings.NewReader(card)), 400, "already set"},
		{post(s, card, "Host: elsewhere.example"), 403, "only as localhost"},
		{post(s, card, "Content-Type: text/plain"), 415, "application/xml"},
		{post(s, strings.Repeat(" ", 501)), 413, "500 bytes"},
		{ask(s, "POST /card", io.MultiReader(strings.NewReader(strings.Repeat(" ", 501)))), 413, "500 bytes"},
		{post(s, "<record>\n<a></b>"), 400, "request:2:"},
		{post(s, "[{}, {}]", "Content-Type: application/json"), 400, "expected one record, and found 2"},
		{post(s, `<!DOCTYPE r [<!ENTITY e SYSTEM "card.klt">]><r>&e;</r>`), 400, "request:1:"},
		{post(s, "<record><sum>1,5</sum></record>"), 422, "card.klt:4:"},
		{post(s, "<record><sum>1,5</sum></record>", "Accept: application/json"), 422, `{"errors":[{"file":"card.klt","line":4,`},
		{post(s, `<record><img src="../fonts/secret.png"/></record>`), 422, "../fonts/secret.png is not read"},
		{post(s, `<record><img src="logo.png"/></record>`), 422, "logo.png is not read, because this input brings only data"},
		{post(s, "<record><endless/></record>"), 422, "within the limit of 2s"},
	} {
		assert.Equal(t, c.status, c.response.Code, c.text)
		assert.Contains(t, c.response.Body.String(), c.text)
		assert.NotContains(t, c.response.Body.String(), above)
	}
}

func TestARootLetsRequestsReadBelowItAndNoFurther(t *testing.T) {
	_, above := serve(t, server.Options{})
	var options server.Options
	options.Setup.Options.Root = filepath.Join(above, "fonts")
	s, err := server.New([]string{filepath.Join(above, "templates")}, options)
	require.NoError(t, err)
	assert.Equal(t, http.StatusOK, post(s, `<record><img src="secret.png"/></record>`).Code)
	for path, refusal := range map[string]string{
		"../templates/logo.png": "logo.png is outside the server's --root",
		"none.png":              "cannot read none.png",
	} {
		answer := post(s, `<record><img src="`+path+`"/></record>`).Body.String()
		assert.Contains(t, answer, refusal)
		assert.NotContains(t, answer, above)
	}
}

func TestATokenGuardsAllButTheHealthCheck(t *testing.T) {
	s, _ := serve(t, server.Options{Token: "sesame"})
	for header, status := range map[string]int{"": 401, "Bearer ": 401, "Bearer sesam": 401, "Basic sesame": 401, "bearer sesame": 200} {
		assert.Equal(t, status, post(s, card, "Host: pdf.example", "Authorization: "+header).Code, header)
	}
	assert.Equal(t, http.StatusUnauthorized, ask(s, "POST /other", nil).Code)
	assert.Equal(t, http.StatusOK, ask(s, "GET /health", nil).Code)
}
