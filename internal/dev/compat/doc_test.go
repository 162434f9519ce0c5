// Package compat checks that the program still offers all that each release did.
// Additions are allowed; removals and changes are not.
//
// It has only tests. They import nothing from internal, and drive a binary built from
// cmd/life, so they stay as they are however the code is arranged.
//
// Each folder of testdata is the record of one release:
//
//	api.txt    what a user of the five public packages can name
//	flags.txt  every command, alias and flag
//	commands/  command lines with their exit statuses, JSON, CSV and text, and a cluster's messages
//	lab/       the web lab's routes and messages, each with what it changed
//	files/     pattern files and result databases that the release wrote
//
// A record in commands or lab is a transcript: steps, which start with "> ", each followed
// by the facts that it gave. The tests take the steps again. A value that may vary, such
// as a time, is recorded as its type, as in "<number>".
//
// To add a release, add steps for what is new to the files in scripts, and run
//
//	go test ./internal/dev/compat -record=NAME
//	go test ./internal/dev/compat -count=5
//
// The second command shows up any value that varies. A release's record is never edited.
package compat
