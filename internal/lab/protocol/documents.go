package protocol

// UploadMark starts an upload, to say that an [Upload] follows as one line of JSON, and then the file.
// A file without it is opened.
const UploadMark = "\x00life"

// An Upload says what is to be done with a file.
type Upload struct {
	// As is "" to open a pattern or to use a rule, "patch" to hold a pattern as the stamp,
	// "rule" to learn a rule without using it, "workspace" to restore one, "output" to check a program's,
	// or "run" to set up a sweep's run: the file is then that of its rule, or empty for a built-in one.
	As     string            `json:"as,omitempty" ts:"'patch' | 'rule' | 'workspace' | 'output' | 'run'"`
	Member string            `json:"member,omitempty"`                             // of a zip archive
	Fields map[string]string `json:"fields,omitempty" ts:"Record<string, string>"` // of the form for checking an output, or a run's "rule", "density" and "seed"

	// These are the fields of a pattern.Reading. Each that is empty is as the lab was started.
	Pairs   string `json:"pairs,omitempty"`
	ReadAs  string `json:"readAs,omitempty"`
	Spacing int    `json:"spacing,omitempty"`
	Live    string `json:"live,omitempty"`
}

// The documents that are downloaded as if they were formats. Each is JSON.
const (
	ReceiptDocument   = "receipt"
	DetailsDocument   = "details"
	WorkspaceDocument = "workspace"
)

// A Receipt says what the latest upload turned out to be.
type Receipt struct {
	Rule      string   `json:"rule,omitempty"`      // the name of the rule that it defines
	LacksRule bool     `json:"lacksRule,omitempty"` // it is a pattern whose rule is not known
	Members   []string `json:"members,omitempty"`   // it is an archive of these patterns, of which one must be chosen
	Verdict   *Outcome `json:"verdict,omitempty"`   // it is a program's output
}

// Details are all that the board's file said beside its cells.
type Details struct {
	Authors  []string `json:"authors,omitempty"`
	Comments []string `json:"comments,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// WorkspaceVersion is that of the workspaces that are written. Every earlier one must still be read.
const WorkspaceVersion = 1

// A Workspace is a board and its settings, as a browser keeps them. docs/labs.md describes it.
type Workspace struct {
	Version int `json:"version"`
	// Given is the same in all labs that were started on the same pattern.
	Given string `json:"given"`
	// Caption describes the board for a list.
	Caption string `json:"caption"`
	// Checksum is of the present generation's file, so it tells whether a result is about this board.
	Checksum string `json:"checksum,omitempty"`
	// Start is the file of the board as it was last edited, and Board that of the present generation if it is later.
	Start    string   `json:"start,omitempty"`
	Board    string   `json:"board,omitempty"`
	File     string   `json:"file,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	Settings Settings `json:"settings"`
}

// Settings are the choices that are kept with a board.
type Settings struct {
	Density float64 `json:"density"`
	Speed   int     `json:"speed"`
	Live    string  `json:"live"`
	Dead    string  `json:"dead"`
	Names   bool    `json:"names"`
	State   uint8   `json:"state"`
	Width   int64   `json:"width,omitempty"` // with Height, what Setup fills
	Height  int64   `json:"height,omitempty"`
}
