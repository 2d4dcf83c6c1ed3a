// Tiny is the least program, which still has all of Go's runtime.
package main

func main() {}
