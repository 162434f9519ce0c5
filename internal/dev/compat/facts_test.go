package compat

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// facts are JSON values by name. A transcript has one on each line, as "name = value".
type facts map[string]any

// alwaysVarying are the keys whose values depend on the machine or the moment, or are free prose.
var alwaysVarying = strings.Fields("seconds load_seconds step_seconds engine session worker description")

func decodeJSON(t *testing.T, text string) any {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil || decoder.More() {
		t.Fatalf("not one JSON value (%v): %.500s", err, text)
	}
	return value
}

func encodeJSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON
	return strings.TrimSpace(text.String())
}

// addObject adds a fact for each key of a JSON object.
func (f facts) addObject(t *testing.T, prefix, text string, varying []string) {
	t.Helper()
	object, ok := steady(decodeJSON(t, text), varying).(map[string]any)
	if !ok {
		t.Fatalf("not a JSON object: %.500s", text)
	}
	for key, value := range object {
		f[prefix+key] = value
	}
}

// splitLists gives each object in a list a fact of its own. The lists of what is built in
// may grow, so their entries go by name. The others keep their order and their length.
func (f facts) splitLists() {
	for key, value := range maps.Clone(f) {
		list, _ := value.([]any)
		for i, item := range list {
			entry, isObject := item.(map[string]any)
			if !isObject {
				break
			}
			delete(f, key)
			if slices.Contains([]string{"patterns", "rules", "themes"}, key) && entry["name"] != nil {
				f[fmt.Sprintf("%s[%s]", key, entry["name"])] = entry
				continue
			}
			f[fmt.Sprintf("%s[%02d]", key, i)] = entry
			f[key+".length"] = number(len(list))
		}
	}
}

func number(n int) json.Number { return json.Number(strconv.Itoa(n)) }

// steady replaces the values of varying keys with their types, and rounds fractions,
// whose last digits depend on the processor.
func steady(value any, varying []string) any {
	switch v := value.(type) {
	case map[string]any:
		for key, field := range v {
			if slices.Contains(alwaysVarying, key) || slices.Contains(varying, key) {
				v[key] = typeOf(field)
			} else {
				v[key] = steady(field, varying)
			}
		}
	case []any:
		for i, item := range v {
			v[i] = steady(item, varying)
		}
	case json.Number:
		return json.Number(rounded(v.String()))
	}
	return value
}

// rounded shortens a fraction to nine digits, and leaves any other text as it is.
func rounded(text string) string {
	fraction, err := strconv.ParseFloat(text, 64)
	if err != nil || !strings.Contains(text, ".") {
		return text
	}
	return strconv.FormatFloat(fraction, 'g', 9, 64)
}

// typeOf keeps only a value's keys and types. A list's first item stands for them all.
func typeOf(value any) any {
	switch v := value.(type) {
	case map[string]any:
		for key, field := range v {
			v[key] = typeOf(field)
		}
	case []any:
		if len(v) > 0 {
			return []any{typeOf(v[0])}
		}
	case json.Number:
		return "<number>"
	case string:
		return "<string>"
	case bool:
		return "<boolean>"
	}
	return value
}

// covers reports whether today's value is the recorded one, but for keys added to objects.
func covers(today, recorded any) bool {
	switch want := recorded.(type) {
	case map[string]any:
		got, ok := today.(map[string]any)
		return ok && len(facts(got).lacking(want)) == 0
	case []any:
		got, ok := today.([]any)
		return ok && slices.EqualFunc(got, want, covers)
	}
	return today == recorded
}

// lacking describes each recorded fact that no longer holds.
func (f facts) lacking(recorded facts) []string {
	var faults []string
	for name, want := range recorded {
		got, ok := f[name]
		if !ok {
			faults = append(faults, fmt.Sprintf("%s is missing; it was %s", name, encodeJSON(want)))
		} else if !covers(got, want) {
			faults = append(faults, fmt.Sprintf("%s is %s; it was %s", name, encodeJSON(got), encodeJSON(want)))
		}
	}
	slices.Sort(faults)
	return faults
}

// changesFrom returns the lines that turn earlier facts into these. "-name" withdraws a fact.
func (f facts) changesFrom(earlier facts) []string {
	var lines []string
	for name, value := range f {
		was, ok := earlier[name]
		if !ok || encodeJSON(was) != encodeJSON(value) {
			lines = append(lines, name+" = "+encodeJSON(value))
		}
	}
	for name := range earlier {
		if _, ok := f[name]; !ok {
			lines = append(lines, "-"+name)
		}
	}
	slices.Sort(lines)
	return lines
}

// apply takes in the lines that changesFrom wrote.
func (f facts) apply(t *testing.T, lines []string) {
	for _, line := range lines {
		if name, value, ok := strings.Cut(line, " = "); ok {
			f[name] = decodeJSON(t, value)
		} else {
			delete(f, strings.TrimPrefix(line, "-"))
		}
	}
}
