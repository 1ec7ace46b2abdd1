package flow_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/internal/flow"
)

func TestATaskIsDoneOnceAndBeforeItsResultIsUsed(t *testing.T) {
	runs := make([]int, 1000)
	require.NoError(t, flow.Run(t.Context(), nil, func(job *flow.Job) {
		ahead := job.NewAhead(len(runs), func(i int) { runs[i]++ })
		ahead.Start()
		for _, task := range []int{0, 700, 3, 999} {
			ahead.Await(task)
			assert.Equal(t, 1, runs[task])
		}
		ahead.Finish()
	}))
	for task, count := range runs {
		require.Equal(t, 1, count, task)
	}
}

func TestATaskThatAbortsEndsTheJob(t *testing.T) {
	refusal := errors.New("refused")
	err := flow.Run(t.Context(), nil, func(job *flow.Job) {
		ahead := job.NewAhead(1000, func(i int) {
			if i == 500 {
				job.Abort(refusal)
			}
		})
		ahead.Start()
		defer ahead.Stop()
		ahead.Await(500)
		t.Error("the result of a task that failed was about to be used")
	})
	assert.ErrorIs(t, err, refusal)
}
