package protocol

import (
	"fmt"
	"image"
	"reflect"
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for message, want := range map[string]Command{
		`{"DO":"pan","Dx":8,"dY":-1,"ID":7}`:                   Pan{8, -1},
		`{"do":"screen","width":4,"ROOMY":2,"id":7}`:           Screen{Width: 4, DefaultCellSize: 2},
		`{"do":"turn","leftRight":true,"id":7}`:                Transform{LeftRight: true},
		`{"do":"press","at":{"x":1,"y":2},"with":"","id":7}`:   Press{image.Pt(1, 2), new(Draw)},
		`{"do":"colours","live":"red","dead":"#00f","id":7}`:   Colours{"red", "#00f"},
		`{"do":"experiment","Kind":"sweep","SIZE":"8","id":7}`: StartExperiment{"sweep", map[string]string{"do": "experiment", "kind": "sweep", "size": "8", "id": ""}},
	} {
		if got, id, err := Decode([]byte(message)); err != nil || id != 7 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %#v, %d, %v", message, got, id, err)
		}
	}
	for message, want := range map[string]string{
		`{"do":"Pan","id":7}`: `there is no command "Pan"`, `{"do":5,"id":7}`: "cannot unmarshal", `{"do":"pan","dx":"8","id":7}`: "Pan.DX",
	} {
		if _, id, err := Decode([]byte(message)); id != 7 || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %d, %v", message, id, err)
		}
	}
}

func TestEachFrontEndHasAKeyAndAnActionOnlyOnce(t *testing.T) {
	isCommand := map[reflect.Type]bool{}
	for _, c := range Commands {
		isCommand[reflect.TypeOf(c)] = true
	}
	for _, frontEnd := range []FrontEnds{Terminal, Page} {
		seen := map[string]bool{}
		for _, b := range KeysOf(frontEnd) {
			if b.Action == "" {
				continue
			} else if b.Command != nil && (!isCommand[reflect.TypeOf(b.Command)] || Check(b.Command) != nil) {
				t.Errorf("%s sends %#v", b.Action, b.Command)
			}
			for _, name := range append(strings.Fields(b.Keys), "the action "+b.Action) {
				if seen[name] {
					t.Errorf("%s does two things", name)
				}
				seen[name] = true
			}
		}
	}
}
