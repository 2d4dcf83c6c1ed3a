package channel_test

import (
	"errors"
	"image"
	"testing"
	"time"

	"github.com/multiplane2d/multiplane/engine/channel"
)

func TestOthersTakeOverAndTheChannelRejoins(t *testing.T) {
	for _, inRead := range []bool{false, true} {
		r, s := newRig(t, 3), newStage(t, 60, 60)
		r.drawsRight(s.busy())
		before := r.status()[1].Region
		r.fakes[1].failDraw, r.fakes[1].failRead = !inRead, inRead
		r.drawsRight(s.busy())
		r.expect(channel.Running, channel.Failed, channel.Running)
		if err := r.status()[1].Err; !errors.Is(err, errDown) {
			t.Errorf("the status gives %v as the cause", err)
		}
		for range 5 {
			if stats := r.drawsRight(s.frame()); stats.RepaintedPixels > 1 {
				t.Fatalf("trying the channel again repainted %d pixels", stats.RepaintedPixels)
			}
		}
		r.fakes[1].failDraw, r.fakes[1].failRead = false, false
		r.drawsRight(s.busy())
		if after := r.status()[1].Region; after != before {
			t.Errorf("it came back to %v, want %v", after, before)
		}
	}
}

func TestUnavailableChannelIsLeftAlone(t *testing.T) {
	fakes, channels := fakeChannels(2)
	remote := &node{fake: fakes[1], away: errDown}
	channels[1].Renderer = remote
	r, s := rigOf(t, fakes, channel.Options{Channels: channels}), newStage(t, 30, 30)
	for range 3 {
		r.drawsRight(s.busy())
		r.expect(channel.Running, channel.Failed)
	}
	if remote.draws != 0 {
		t.Errorf("it was asked to draw %d times", remote.draws)
	}
	remote.away = nil
	r.drawsRight(s.busy())
	r.expect(channel.Running, channel.Running)
}

func TestDearTriesAreRare(t *testing.T) {
	for name, spoil := range map[string]func(*fake){
		"it fails slowly": func(f *fake) {
			f.failDraw, f.cost = true, func(image.Rectangle) time.Duration { return 50 * time.Millisecond }
		},
		"it fails only at real work": func(f *fake) { f.failsAbove = 1 },
	} {
		r, s := newRig(t, 2), newStage(t, 20, 20)
		spoil(r.fakes[1])
		for range 200 {
			r.drawsRight(s.busy())
		}
		if n := r.fakes[1].draws; n < 3 || n > 20 {
			t.Errorf("%s: %d draws in 200 frames, want a few", name, n)
		}
	}
}

func TestLastChannelsFailureKeepsThePicture(t *testing.T) {
	for n := 1; n <= 2; n++ {
		fakes, channels := fakeChannels(n)
		channels[0].Renderer = &node{fake: fakes[0]}
		r, s := rigOf(t, fakes, channel.Options{Channels: channels}), newStage(t, 30, 30)
		r.drawsRight(s.busy())
		last := alone(t, s.frame())
		// Of two, the first manages its own half, and then fails at the whole.
		fakes[0].failsAbove, fakes[n-1].failRead = 30*15, true
		for range 9 {
			_, err := r.draw(s.busy())
			if e := new(channel.ViewError); !errors.As(err, &e) || !errors.Is(err, errDown) || e.Missing != 0 || len(e.Failures) != n {
				t.Fatalf("got %v, want the failures of %d channels", err, n)
			}
			same(t, r.shown, last, "the last picture")
		}
		fakes[0].failsAbove, fakes[0].failRead = 0, false
		r.drawsRight(s.frame())
	}
}

func TestOnlyLocalChannelFailsAndRecovers(t *testing.T) {
	r, s := newRig(t, 1), newStage(t, 30, 30)
	r.drawsRight(s.busy())
	r.fakes[0].failDraw = true
	if _, err := r.draw(s.busy()); !errors.Is(err, errDown) {
		t.Fatalf("got %v, want the renderer's error", err)
	}
	r.expect(channel.Failed)
	r.fakes[0].failDraw = false
	r.drawsRight(s.busy())
	r.drawsRight(s.busy())
}

func TestFrozenStaticRegionKeepsItsPixels(t *testing.T) {
	left, right := image.Rect(0, 0, 13, 30), image.Rect(13, 0, 30, 30)
	for state, freeze := range map[channel.State]func(r *rig, frozen bool){
		channel.Failed: func(r *rig, frozen bool) { r.fakes[1].failRead = frozen },
		channel.Lacking: func(r *rig, frozen bool) {
			r.Channels()[1].SetMask(1)
			if frozen {
				r.Channels()[1].SetMask(0)
			}
		},
	} {
		r, s := newRig(t, 2, &channel.View{Regions: []image.Rectangle{left, right}}), newStage(t, 30, 30)
		r.Views()[0].SetRequired(1)
		r.drawsRight(s.busy())
		want := alone(t, s.frame())
		freeze(r, true)
		for range 3 {
			_, err := r.draw(s.busy())
			must(t, err)
			paste(want, alone(t, s.frame()), left)
			same(t, r.shown, want, "half frozen")
			if got := r.status()[1]; got.State != state || !got.State.Frozen() || got.Region != right {
				t.Fatalf("the status is %+v, want %v at %v", got, state, right)
			}
		}
		freeze(r, false)
		r.drawsRight(s.frame())
	}
}
