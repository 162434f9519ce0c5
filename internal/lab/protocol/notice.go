package protocol

import "lifelab.example/life/internal/media/render"

// A Notice is any message to a front end that is not a frame.
type Notice struct {
	Lab        string   `json:"lab,omitempty"`     // the lab's id, in a connection's first notice
	Refusal    string   `json:"refusal,omitempty"` // or else why the connection gets no lab
	Reply      int      `json:"reply,omitempty"`   // the id of the command that this answers
	Error      string   `json:"error,omitempty"`   // of that command, for the front end to show
	Experiment *Outcome `json:"experiment,omitempty"`
}

// An Outcome is what an experiment has found so far.
type Outcome struct {
	Kind    string       `json:"kind"`
	Running bool         `json:"running"`
	Share   float64      `json:"share"` // of the work that is done, from 0 to 1
	Error   string       `json:"error,omitempty"`
	Lines   []string     `json:"lines,omitempty"`
	Cards   []Card       `json:"cards,omitempty"`
	Points  []ChartPoint `json:"points,omitempty"`
}

// A Card is a pattern that a click puts on the board.
type Card struct {
	Title  string        `json:"title"`
	Note   string        `json:"note"`
	Sketch render.Sketch `json:"sketch"`
	RLE    string        `json:"rle"`
}

// A ChartPoint is a sweep's result at one starting density. Its Rule, Density and Seed set up its first run.
type ChartPoint struct {
	Density float64 `json:"density"`
	Final   float64 `json:"final"` // the mean density at the end
	Error   float64 `json:"error"` // the standard error of that
	Note    string  `json:"note"`
	Rule    string  `json:"rule"`
	Seed    string  `json:"seed"`
}

// A Catalog lists what is built in, for a front end's pickers.
type Catalog struct {
	Patterns []CatalogPattern `json:"patterns"`
	Rules    []CatalogRule    `json:"rules"`
	Themes   []Theme          `json:"themes"`
}

// A CatalogPattern is a pattern that [Pick] takes by its name.
type CatalogPattern struct {
	Name        string        `json:"name"`
	Kind        string        `json:"kind"`
	Description string        `json:"description"`
	Sketch      render.Sketch `json:"sketch"`
}

// A CatalogRule is a rule that has a name.
type CatalogRule struct {
	Name        string `json:"name"`
	Spelling    string `json:"spelling"`
	Description string `json:"description"`
}

// A Theme is a pair of colours that go well together.
type Theme struct {
	Name string `json:"name"`
	Live string `json:"live"`
	Dead string `json:"dead"`
}
