package scene

import "github.com/multiplane2d/multiplane/drawable"

// imagePath reads the path that an image is a picture of.
func (p *parser) imagePath() *drawable.ImagePath {
	var path drawable.ImagePath
	hasData := false
	at := p.beginObject()
	for key := range p.keys {
		hasData = hasData || string(key) == "d"
		if string(key) == "at" {
			path.X, path.Y = p.xy()
		} else if !p.pathField(&path.Path, key) {
			p.unknown(key, "an image's path")
		}
	}
	p.require(at, hasData, "an image's path", "d")
	return &path
}

// imagePath writes the path that h is a picture of, if it has one.
func (c *capture) imagePath(h drawable.Image) {
	if path, ok := c.sys.ImagePath(h); ok {
		c.key("path").open('{')
		c.optionalPair("at", path.X, path.Y, 0)
		c.path(&path.Path)
		c.close('}')
	}
}
