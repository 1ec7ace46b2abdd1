package tex_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/tex"
)

func TestAnEarlyReadingIsTheUsualOne(t *testing.T) {
	texts := []string{`a \label{x}`, `a \tag{1}`, `a \nonumber`, `\begin{align} a &= b \\ c &= d \end{align}`}
	for _, reading := range readings {
		texts = append(texts, reading[0])
	}
	served := 0
	for _, text := range texts {
		for _, isDisplay := range []bool{false, true} {
			var macros tex.Macros
			early := tex.ParseEarly(text, macros.Copy())
			if early == nil {
				continue
			}
			if got, ok := early.Reading(isDisplay, &macros); ok {
				want, err := tex.Parse(text, isDisplay, &macros)
				require.NoError(t, err, text)
				assert.Equal(t, want, got, text)
				served++
			}
		}
	}
	assert.Greater(t, served, len(texts))
}

func TestADefinitionOutdatesEarlyReadings(t *testing.T) {
	for _, definition := range []string{`\gdef\alpha{1}`, `\definecolor{red}{rgb}{0,1,0}`} {
		var macros tex.Macros
		assert.Nil(t, tex.ParseEarly(definition, macros.Copy()))
		early := tex.ParseEarly(`\color{red}\alpha`, macros.Copy())
		_, err := tex.Parse(definition, false, &macros)
		require.NoError(t, err)
		_, ok := early.Reading(false, &macros)
		assert.False(t, ok, definition)
	}
}
