package protocol

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Decode reads a message such as {"do":"pan","dx":8,"id":1}, whose keys may be in any case.
// One whose id is not 0 wants a reply, even to an error.
func Decode(message []byte) (c Command, id int, err error) {
	type request struct {
		Do string `json:"do"`
		ID int    `json:"id"`
	}
	var r request
	if err := json.Unmarshal(message, &r); err != nil {
		return nil, r.ID, err
	}
	if Commands[r.Do] == nil {
		return nil, r.ID, fmt.Errorf("there is no command %q", r.Do)
	}
	command := reflect.New(reflect.TypeOf(Commands[r.Do]))
	err = json.Unmarshal(message, command.Interface())
	return command.Elem().Interface(), r.ID, err
}

// Check refuses a command that no lab could carry out. A lab calls it on every command,
// decoded or not, and its handlers see only to typed text and to what depends on the board.
func Check(c Command) error {
	const maxScreenSide = 8192 // that of an 8K screen
	switch c := c.(type) {
	case SetDensity:
		if !(c.Density >= 0 && c.Density <= 1) {
			return errors.New("a density is from 0% to 100%")
		}
	case Setup:
		if c.Density != nil {
			return Check(SetDensity{*c.Density})
		}
	case SetNeighbours:
		return Check(Counts{Neighbours: c.Neighbours})
	case Counts:
		if c.Neighbours != 4 && c.Neighbours != 6 && c.Neighbours != 8 {
			return errors.New("a cell has 4, 6 or 8 neighbours")
		}
	case Screen:
		if max(c.Width, c.Height) > maxScreenSide {
			return errors.New("the window is larger than the lab can fill; make it smaller")
		}
	case SolidSize:
		if min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > MaxSolidSide {
			return fmt.Errorf("the solid's picture has sides of 1 to %d pixels", MaxSolidSide)
		}
	case SetTool:
		if c.Tool == Stamp || !slices.Contains(Tools, c.Tool) {
			return fmt.Errorf("there is no tool %q", c.Tool)
		}
	case Press:
		if c.With != nil && *c.With != Stamp {
			return Check(SetTool{*c.With})
		}
	}
	return nil
}

// UnmarshalJSON takes a field that is not text as empty.
func (c *StartExperiment) UnmarshalJSON(message []byte) error {
	var fields map[string]any
	err := json.Unmarshal(message, &fields)
	c.Fields = map[string]string{}
	for name, value := range fields {
		c.Fields[strings.ToLower(name)], _ = value.(string)
	}
	c.Kind = c.Fields["kind"]
	return err
}
