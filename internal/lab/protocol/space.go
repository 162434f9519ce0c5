package protocol

// This file has what is said only of three dimensions.

// SetSlice chooses the slice in view: the one at Z if that is not nil, and then the one that is By further back.
type SetSlice struct {
	Z  *int64
	By int64 `json:",omitempty"`
}

// SolidSize says how many pixels a front end has for a picture of the whole board. Until it does, frames have none.
type SolidSize struct{ Width, Height int }

// MaxSolidSide is the longest side of that picture.
const MaxSolidSide = 1200

// Orbit moves the eye round the solid, by degrees, and in towards it, by steps. With Reset it starts from where it first was.
type Orbit struct {
	Right, Up float64 `json:",omitempty"`
	Zoom      int     `json:",omitempty"`
	Reset     bool    `json:",omitempty"`
}

// A Space is the part of a [Status] that only a board of three dimensions has. The layers then show one slice.
type Space struct {
	Slice int64 `json:"slice"` // its z
	First int64 `json:"first"` // the board's least z
	Last  int64 `json:"last"`
	// Beside is the colour of state 2 in the layer of cells, which marks a dead cell with a live one before or behind it.
	Beside string `json:"beside"`
	Solid  []byte `json:"solid,omitempty" ts:"string"` // the whole board, as a PNG in base64
}
