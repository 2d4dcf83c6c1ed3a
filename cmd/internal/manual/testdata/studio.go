package assumed

// This file runs the fragments that have a picture. The test adds assumed.go, the imports, and
// a main function that calls photograph for each fragment.

const (
	width, height = 480, 140
	artFolder     = "cmd/internal/manual/testdata/art"
	arenaFolder   = "cmd/examples/arena/game/assets"
	// A stage is photographed after a second and a half, by when a short line has been spoken.
	stageSteps = 90
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// photograph gives the assumed names fresh values, runs a fragment and saves what it leaves on the screen.
func photograph(file, source string, fragment func() error) {
	sys = drawable.NewSystem()
	screen = drawable.Screen{Width: width, Height: height, Background: color.NRGBA{R: 72, G: 92, B: 128, A: 255}}
	assets = os.DirFS(artFolder)
	loadArt()
	if strings.Contains(source, "arena.tmx") {
		assets = os.DirFS(arenaFolder)
	}
	stage = nil
	if strings.Contains(source, "stage") || strings.Contains(source, "Overlay") {
		setStage()
	}
	e = must(engine.New(subject{}, engine.Options{
		Renderer: engine.Software,
		Software: software.Options{InstructionSet: software.Portable, Threads: 1}, // The overlay names these.
		Clock:    stoppedClock{},
		Report:   func(err error) { log.Fatalf("%s: %v", file, err) },
	}))
	defer e.Close()

	if err := errors.Join(fragment(), e.Step(stageSteps)); err != nil {
		log.Fatalf("%s: %v", file, err)
	}
	shoot := e.Screenshot
	if e.Overlay.On {
		shoot = e.OverlayScreenshot
	}
	out := must(os.Create(file))
	if err := errors.Join(png.Encode(out, must(shoot())), out.Close()); err != nil {
		log.Fatal(err)
	}
}

func loadArt() {
	add := func(name string) drawable.Image { return must(sys.AddImage(must(imagefile.Load(assets, name+".png")))) }
	art.Hero, art.Chest, art.Coin, art.Key = add("hero"), add("chest"), add("coin"), add("key")
	art.Shell, art.Panel, art.Glow, art.Harbour = add("shell"), add("panel"), add("glow"), add("harbour")
	background = must(imagefile.Load(assets, "harbour.png"))
}

// setStage puts the hero in the harbour, and readies the inn.
func setStage() {
	walker := must(sheet.Load(sys, assets, "walker.json"))
	walk = fromsheet.Loop(sheet.NewAnimation(walker.Frames, 0))
	hero = gameobj.NewCharacter(gameobj.View{gameobj.Right: walk}, 340, 104)
	inn = must(gameobj.NewRoom(sys, gameobj.Scenery{Backgrounds: []image.Image{must(imagefile.Load(assets, "inn.png"))}}))
	stage = must(gameobj.NewStage(sys, width, height))
	harbour := must(gameobj.NewRoom(sys, gameobj.Scenery{Backgrounds: []image.Image{background}}))
	if err := errors.Join(stage.Enter(harbour, hero), stage.Update(0)); err != nil {
		log.Fatal(err)
	}
}

// subject is the game that shows the stage if there is one, and otherwise the screen.
type subject struct{}

func (subject) Update(e *engine.Engine) error {
	if stage == nil {
		return nil
	}
	return stage.Update(e.StepTime())
}

func (subject) Scene() (*drawable.System, drawable.Screen) {
	if stage == nil {
		return sys, screen
	}
	return stage.Scene()
}

// stoppedClock keeps the times in the overlay the same in every run.
type stoppedClock struct{}

func (stoppedClock) Now() time.Time      { return time.Time{} }
func (stoppedClock) Sleep(time.Duration) {}
