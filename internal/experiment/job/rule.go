package job

import (
	"encoding/base64"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

// PortableText returns the notation of a rule with two states and range 1 or, for one from a file, a MAP string, which any machine can read.
func PortableText(r *rule.Rule) string {
	table, ok := law.Of(r).TwoStateTable()
	if !ok { // the other rules that jobs take have no files
		return r.String()
	}
	if parsed, err := rule.Parse(r.String()); err == nil {
		if same, ok := law.Of(parsed).TwoStateTable(); ok && *same == *table {
			return r.String()
		}
	}
	var bits [len(table) / 8]byte
	for alive, next := range table {
		if next {
			bits[alive/8] |= 0x80 >> (alive % 8)
		}
	}
	return "MAP" + base64.RawStdEncoding.EncodeToString(bits[:])
}
