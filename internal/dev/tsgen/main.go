// Tsgen writes the lab's protocol, the table of keys and the list of formats as TypeScript,
// to the file that it is given. Package protocol runs it with go generate.
package main

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/export"
)

// layout has the fixed part of the file, and a %s for each generated one.
//
//go:embed layout.ts.txt
var layout string

func main() {
	if err := os.WriteFile(os.Args[1], []byte(generate()), 0o644); err != nil {
		log.Fatal(err)
	}
}

// generate returns the text of the file.
func generate() string {
	var commands, types, heading, keys, formats string
	for _, name := range slices.Sorted(maps.Keys(protocol.Commands)) {
		fields := append([]string{"do: " + literal(name)}, fieldsOf(reflect.TypeOf(protocol.Commands[name]), true)...)
		commands += "\n  | { " + strings.Join(fields, "; ") + " }"
	}
	for _, value := range []any{protocol.Status{}, protocol.Notice{}, protocol.Catalog{}, protocol.Upload{}, protocol.Receipt{}, protocol.Details{}, protocol.Workspace{}} {
		typeOf(reflect.TypeOf(value)) // which declares it, and its parts
	}
	for _, name := range slices.Sorted(maps.Keys(declarations)) {
		types += "\nexport " + declarations[name] + "\n"
	}
	for _, b := range protocol.KeysOf(protocol.Page) {
		if b.Action == "" {
			heading = b.Help
		} else {
			keys += keyRow(heading, b)
		}
	}
	for _, f := range export.Formats() {
		formats += fmt.Sprintf("  { name: %q, title: %q, extensions: %s, isPicture: %t },\n", f.Name, f.Title, literal(append([]string{}, f.Extensions...)), f.IsPicture)
	}
	return fmt.Sprintf(layout, commands, types, keys, formats, export.Readable())
}

// declarations has, by name, the TypeScript of every named type that typeOf has met.
var declarations = map[string]string{"Tool": "type Tool = " + strings.NewReplacer("[", "", ",", " | ", "]", ";").Replace(literal(protocol.Tools))}

// typeOf returns the TypeScript type of a Go type's JSON.
func typeOf(t reflect.Type) string {
	switch {
	case t.Kind() == reflect.Struct:
		declarations[t.Name()] = "interface " + t.Name() + " {\n  " + strings.Join(fieldsOf(t, false), ";\n  ") + ";\n}"
	case t.Kind() == reflect.Pointer:
		return typeOf(t.Elem())
	case t.Kind() == reflect.Slice:
		return typeOf(t.Elem()) + "[]"
	case t.Kind() == reflect.Array:
		tuple := "[" + strings.Join(slices.Repeat([]string{typeOf(t.Elem())}, t.Len()), ", ") + "]"
		if t.Name() == "" {
			return tuple
		}
		declarations[t.Name()] = "type " + t.Name() + " = " + tuple + ";"
	case t.Kind() == reflect.Bool:
		return "boolean"
	case t.Kind() != reflect.String:
		return "number"
	}
	return t.Name()
}

// fieldsOf returns "key: type" for each of a struct's fields. A command may leave out
// its pointers and its booleans. A field's ts tag, if it has one, is its type.
func fieldsOf(t reflect.Type, isCommand bool) (fields []string) {
	for f := range t.Fields() {
		key := keyOf(f)
		if key == "-" {
			continue
		}
		text := cmp.Or(f.Tag.Get("ts"), typeOf(f.Type))
		switch kind := f.Type.Kind(); {
		case strings.HasSuffix(f.Tag.Get("json"), ",omitempty"), isCommand && (kind == reflect.Pointer || kind == reflect.Bool):
			key += "?"
		case kind == reflect.Pointer:
			text += " | null"
		}
		fields = append(fields, key+": "+text)
	}
	return fields
}

// keyOf returns a field's key on the wire: its tag's, or else its name as in "isError" and "dx".
func keyOf(f reflect.StructField) string {
	if key, _, _ := strings.Cut(f.Tag.Get("json"), ","); key != "" {
		return key
	} else if f.Name == strings.ToUpper(f.Name) {
		return strings.ToLower(f.Name)
	}
	return strings.ToLower(f.Name[:1]) + f.Name[1:]
}

// browserKeys turns the table's names of keys, which are the terminal's, into those of KeyboardEvent.key.
var browserKeys = strings.NewReplacer("ctrl+", "^", "space\"", " \"", "esc", "Escape", "delete", "Delete", "backspace", "Backspace")

// keyRow returns a binding as a line of the page's table.
func keyRow(group string, b protocol.Binding) string {
	help := strings.ToUpper(b.Help[:1]) + b.Help[1:]
	row := fmt.Sprintf("  { action: %q, group: %q, keys: %s, help: %q", b.Action, group, browserKeys.Replace(literal(strings.Fields(b.Keys))), help)
	for name, zero := range protocol.Commands {
		if reflect.TypeOf(zero) != reflect.TypeOf(b.Command) {
			continue
		}
		row += ", command: { do: " + literal(name)
		for f, value := range reflect.ValueOf(b.Command).Fields() {
			if f.Type.Kind() != reflect.Pointer || !value.IsNil() {
				row += ", " + keyOf(f) + ": " + literal(value.Interface())
			}
		}
		row += " }"
	}
	return row + " },\n"
}

// literal returns a value as JSON, which is TypeScript too.
func literal(value any) string {
	text, _ := json.Marshal(value) // it is plain data
	return string(text)
}
