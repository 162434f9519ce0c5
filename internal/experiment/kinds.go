// Package experiment is the table of the kinds of experiment. The result files, the
// cluster and the labs know a kind only through it. Package job says what one must do.
package experiment

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"

	"lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/rulespace"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/experiment/sweep"
)

// A Kind is one row of the table.
type Kind struct {
	Name string
	// FromForm checks what was typed in a lab. It is nil if no lab has the kind.
	FromForm func(job.Form) (job.Experiment, error)
	// command repeats the experiment, and board says where it runs if that is not the open plane. Both name fields, as in "{size}".
	command, board string
	drawSeed       func() string // nil if it takes no seed
	takes3D        bool          // it works in three dimensions too

	// Only a kind that is done in batches has these, and so can be stored and spread over a cluster.
	parse  func(settings []byte) (job.Job, error)
	Schema string // the SQL that creates its tables in a result file
}

// Kinds is the table.
var Kinds = []Kind{
	{Name: "identify", FromForm: identifyFromForm, takes3D: true, command: "life identify " + boardFile},
	{Name: "census", FromForm: census.FromForm, parse: parseAs[census.Census], Schema: census.Schema, drawSeed: census.DrawSeed,
		board: "soups of 16x16 on the open plane", command: "life census --rule {rule} --soups {soups} --seed {seed}"},
	{Name: "sweep", FromForm: sweep.FromForm, parse: parseAs[sweep.Sweep], Schema: sweep.Schema, drawSeed: sweep.DrawSeed, takes3D: true,
		board: "a torus of {size}x{size}", command: "life sweep --rule {rule} --size {size} --runs {runs} --seed {seed}"},
	{Name: "densest", FromForm: densestFromForm, command: "life search densest --rule {rule} --size {size} --time {seconds}s"},
	{Name: "gun", FromForm: gunFromForm, command: "life search collide {first} {second} --want gun --rule {rule} --time {seconds}s"},
	{Name: "oscillator", FromForm: oscillatorFromForm, command: "life search oscillator --rule {rule} --period {period} --size {size} --time {seconds}s"},
	{Name: "spaceship", FromForm: spaceshipFromForm, command: "life search spaceship --rule {rule} --velocity {velocity} --size {size} --time {seconds}s"},
	{Name: "rules", FromForm: rulespace.FromForm, parse: parseAs[rulespace.Space], Schema: rulespace.Schema, command: "life search rules " + boardFile},
	{Name: "ship-search", FromForm: shipSearchFromForm, parse: parseAs[search.ShipJob], command: "life search spaceship --rule {rule} --velocity {velocity} --time {seconds}s"},
	{Name: "parent", FromForm: parentFromForm, command: "life search parent " + boardFile + " --time {seconds}s"},
	{Name: "search", parse: parseOutsidePage[search.SATJob]},
	{Name: "synthesis", parse: parseOutsidePage[search.SynthesisJob]},
}

func parseOutsidePage[J job.Job](settings []byte) (job.Job, error) {
	if runtime.GOOS == "js" { // which keeps the searches that the page lacks out of it
		return nil, errors.ErrUnsupported
	}
	return parseAs[J](settings)
}

func kindNamed(name string) (Kind, error) {
	for _, k := range Kinds {
		if k.Name == name && k.FromForm != nil {
			return k, nil
		}
	}
	return Kind{}, fmt.Errorf("there is no experiment %q", name)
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
