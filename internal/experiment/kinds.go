// Package experiment is the table of the kinds of experiment. The result files, the
// cluster and the labs know a kind only through it. Package job says what one must do.
package experiment

import (
	"bytes"
	"encoding/json"
	"fmt"

	"lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/sweep"
)

// A Kind is one row of the table.
type Kind struct {
	Name string
	// FromForm checks what was typed in a lab.
	FromForm func(job.Form) (job.Experiment, error)

	// Only a kind that is done in batches has these, and so can be stored and spread over a cluster.
	parse  func(settings []byte) (job.Job, error)
	Schema string // the SQL that creates its tables in a result file
}

// Kinds is the table.
var Kinds = []Kind{
	{"identify", identifyFromForm, nil, ""},
	{"census", census.FromForm, parseAs[census.Census], census.Schema},
	{"sweep", sweep.FromForm, parseAs[sweep.Sweep], sweep.Schema},
	{"densest", densestFromForm, nil, ""},
}

// FromForm returns the experiment of a kind that a form asks for.
func FromForm(kind string, form job.Form) (job.Experiment, error) {
	for _, k := range Kinds {
		if k.Name == kind {
			return k.FromForm(form)
		}
	}
	return nil, fmt.Errorf("there is no experiment %q", kind)
}

// ParseJob reads and checks a job's settings, as a file or a message holds them.
func ParseJob(kind string, settings []byte) (job.Job, error) {
	for _, k := range Kinds {
		if k.Name == kind && k.parse != nil {
			return k.parse(settings)
		}
	}
	return nil, fmt.Errorf("%.40q is not a kind of job", kind)
}

func parseAs[J job.Job](settings []byte) (job.Job, error) {
	var j J
	decoder := json.NewDecoder(bytes.NewReader(settings))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&j); err != nil {
		return nil, err
	}
	return j, j.Validate()
}
