// Package examples holds the tests that run the programs in its folders, and the
// tutorial's code, as a reader would.
package examples
