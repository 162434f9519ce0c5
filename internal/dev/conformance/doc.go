// Package conformance holds the tests that check the library against other
// programs' results. They read a corpus of patterns and tables from the folder that
// LIFE_CORPUS names, and the files and batch program of an installed Golly.
package conformance
