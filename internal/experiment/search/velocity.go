package search

import "lifelab.example/life/internal/model/geometry"

// A Velocity is a [geometry.Velocity] whose errors are [QuestionError]s.
type Velocity geometry.Velocity

// ParseVelocity is [geometry.ParseVelocity].
func ParseVelocity(text string) (Velocity, error) {
	v, err := geometry.ParseVelocity(text)
	return Velocity(v), err
}

// Over is [geometry.Velocity.Over].
func (v Velocity) Over(period int) (Velocity, error) {
	over, err := geometry.Velocity(v).Over(period)
	if err != nil {
		return v, QuestionError{err}
	}
	return Velocity(over), nil
}

func (v Velocity) String() string { return geometry.Velocity(v).String() }
