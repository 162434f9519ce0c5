package main

import (
	"os"
	"strings"
	"testing"
)

func TestThePageHasTheCurrentProtocol(t *testing.T) {
	written, err := os.ReadFile("../../ui/web/_client/src/protocol.gen.ts")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.NewReplacer("\r", "") // a checkout may have changed the lines' ends
	if lines.Replace(string(written)) != lines.Replace(generate()) {
		t.Error("protocol.gen.ts is out of date: run go generate ./internal/lab/protocol")
	}
}
