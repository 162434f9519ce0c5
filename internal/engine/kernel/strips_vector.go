//go:build (amd64 || arm64) && !purego

package kernel

func (j *stripJob) runVectors(loop stripLoop) {
	switch loop {
	case shiftAcrossLoop:
		shiftAcross(j)
	case sumAcrossLoop:
		sumAcross(j)
	case sumDownLoop:
		sumDown(j)
	case advanceBySumsLoop:
		advanceBySums(j)
	case advanceByCellsLoop:
		advanceByCells(j)
	case compiledLoop:
		compiledAdvance(j)
	}
}
