package ldtk

import "github.com/go-json-experiment/json/jsontext"

// These types are the parts of LDtk's JSON that a game needs.

type projectJSON struct {
	worldJSON
	Version string      `json:"jsonVersion"`
	Worlds  []worldJSON `json:"worlds"`
	Defs    struct {
		Layers   []layerDefJSON `json:"layers"`
		Tilesets []tilesetJSON  `json:"tilesets"`
	} `json:"defs"`
}

type worldJSON struct {
	Identifier string      `json:"identifier"`
	Layout     string      `json:"worldLayout"`
	Levels     []levelJSON `json:"levels"`
}

type layerDefJSON struct {
	UID             int     `json:"uid"`
	ParallaxX       float64 `json:"parallaxFactorX"`
	ParallaxY       float64 `json:"parallaxFactorY"`
	ParallaxScaling bool    `json:"parallaxScaling"`
	PivotX          float64 `json:"tilePivotX"`
	PivotY          float64 `json:"tilePivotY"`
	Values          []struct {
		Value      int    `json:"value"`
		Identifier string `json:"identifier"`
	} `json:"intGridValues"`
}

type tilesetJSON struct {
	UID        int    `json:"uid"`
	Identifier string `json:"identifier"`
	Path       string `json:"relPath"`
	Side       int16  `json:"tileGridSize"`
	Spacing    int16  `json:"spacing"`
	Padding    int16  `json:"padding"`
	Width      int16  `json:"pxWid"`
	Height     int16  `json:"pxHei"`
	CustomData []struct {
		Tile int    `json:"tileId"`
		Data string `json:"data"`
	} `json:"customData"`
	EnumTags []struct {
		Value string `json:"enumValueId"`
		Tiles []int  `json:"tileIds"`
	} `json:"enumTags"`
}

type levelJSON struct {
	Identifier string `json:"identifier"`
	IID        string `json:"iid"`
	X          int32  `json:"worldX"`
	Y          int32  `json:"worldY"`
	Depth      int32  `json:"worldDepth"`
	Width      int32  `json:"pxWid"`
	Height     int32  `json:"pxHei"`
	File       string `json:"externalRelPath"`
	Neighbors  []struct {
		IID string `json:"levelIid"`
	} `json:"__neighbours"`

	Color    string  `json:"__bgColor"`
	Image    string  `json:"bgRelPath"`
	ImageFit string  `json:"bgPos"`
	PivotX   float64 `json:"bgPivotX"`
	PivotY   float64 `json:"bgPivotY"`
	Placed   *struct {
		Corner [2]float64 `json:"topLeftPx"`
		Scale  [2]float64 `json:"scale"`
		Crop   [4]float64 `json:"cropRect"`
	} `json:"__bgPos"`

	Fields []fieldJSON `json:"fieldInstances"`
	Layers []layerJSON `json:"layerInstances"`
}

type layerJSON struct {
	Identifier string   `json:"__identifier"`
	Type       string   `json:"__type"`
	Def        int      `json:"layerDefUid"`
	Columns    int32    `json:"__cWid"`
	Rows       int32    `json:"__cHei"`
	Side       int16    `json:"__gridSize"`
	Opacity    *float64 `json:"__opacity"`
	X          float64  `json:"__pxTotalOffsetX"`
	Y          float64  `json:"__pxTotalOffsetY"`
	Visible    *bool    `json:"visible"`
	Tileset    int      `json:"__tilesetDefUid"`

	Values    []int        `json:"intGridCsv"`
	OldValues []struct{}   `json:"intGrid"`
	AutoTiles []tileJSON   `json:"autoLayerTiles"`
	GridTiles []tileJSON   `json:"gridTiles"`
	Entities  []entityJSON `json:"entityInstances"`
}

type tileJSON struct {
	At      [2]float64 `json:"px"`
	Source  [2]int32   `json:"src"`
	Flips   int        `json:"f"`
	Opacity *float64   `json:"a"`
}

type entityJSON struct {
	Identifier string      `json:"__identifier"`
	IID        string      `json:"iid"`
	Tags       []string    `json:"__tags"`
	At         [2]float64  `json:"px"`
	Pivot      [2]float64  `json:"__pivot"`
	Width      float64     `json:"width"`
	Height     float64     `json:"height"`
	Fields     []fieldJSON `json:"fieldInstances"`
	Tile       *struct {
		Tileset int   `json:"tilesetUid"`
		X       int16 `json:"x"`
		Y       int16 `json:"y"`
		Width   int16 `json:"w"`
		Height  int16 `json:"h"`
	} `json:"__tile"`
}

type fieldJSON struct {
	Identifier string         `json:"__identifier"`
	Type       string         `json:"__type"`
	Value      jsontext.Value `json:"__value"`
}
