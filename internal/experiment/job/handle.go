package job

// A Handle hides a job from the library's users. A public type is defined on it, so that
// the command line can convert that type, and give the job to a store or a cluster.
type Handle struct{ job Job }

// NewHandle wraps a job that has been checked.
func NewHandle(j Job) Handle { return Handle{j} }

// Job returns what NewHandle was given.
func (h Handle) Job() Job { return h.job }
