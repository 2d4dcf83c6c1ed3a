module github.com/multiplane2d/multiplane

go 1.26.0
