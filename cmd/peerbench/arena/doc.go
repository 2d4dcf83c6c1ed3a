// Package arena has the benchmark of the example game of that name. README.md says what is measured.
package arena
