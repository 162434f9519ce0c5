package picture_test

import (
	"bytes"
	"context"
	"fmt"
	"image/color"
	"image/gif"
	"image/png"
	"log"

	"lifelab.example/life/pattern"
	"lifelab.example/life/picture"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExamplePNG() {
	glider, err := pattern.Parse("bo$2bo$3o!")
	check(err)
	var file bytes.Buffer
	check(picture.PNG(&file, glider, picture.Style{CellSize: 10, Live: color.RGBA{R: 255, A: 255}}))

	drawn, err := png.Decode(&file)
	check(err)
	fmt.Println(drawn.Bounds().Size(), drawn.At(25, 15))
	// Output: (50,50) {255 0 0 255}
}

func ExampleGIF() {
	glider, err := pattern.Parse("bo$2bo$3o!")
	check(err)
	var file bytes.Buffer
	check(picture.GIF(context.Background(), &file, glider, picture.Style{CellSize: 4}, picture.Film{Generations: 20}))

	film, err := gif.DecodeAll(&file)
	check(err)
	fmt.Println(len(film.Image), "frames of", film.Image[0].Bounds().Size())
	// Output: 21 frames of (40,40)
}
