// Package trials holds the tests that use Multiplane whole, as an adopter does: long
// runs, work at ten times the usual size, limits under a memory cap, and installing.
// docs/platforms.md lists their commands.
package trials
