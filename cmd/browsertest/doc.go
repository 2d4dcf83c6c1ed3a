// Package browsertest holds the tests that drive Chromium. It is a module of its own, so that
// Multiplane's users do not inherit the library that does the driving.
//
// The tests find chromium on PATH. With -pictures FOLDER they save what they saw.
package browsertest
