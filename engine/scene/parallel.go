package scene

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// inParallel runs job for 0 to n-1 on all cores. It returns the error of the
// first that fails, which is the same from run to run.
func inParallel(n int, job func(i int) error) error {
	var (
		workers sync.WaitGroup
		next    atomic.Int64
	)
	errs := make([]error, n)
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
				errs[i] = job(int(i))
				if errs[i] != nil {
					next.Store(int64(n))
				}
			}
		})
	}
	workers.Wait()
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
