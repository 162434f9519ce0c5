// Package classroom holds the two classroom exercises, written to be read as model
// answers: [Classic], where the player places the cells, and [Seeded], where a
// random seed does.
//
// Both leave the stepping to the library, whose engines work on 256 cells at a
// time and are no place to learn the rules from. For that, read
// internal/engine/oracle/oracle.go: it counts neighbours and checks bounds in a few lines,
// and the tests hold every engine to its answers.
package classroom
