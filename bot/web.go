package bot

// startWeb serves the web board, if the host has asked for one.
func (a *app) startWeb() (stop func(), err error) { return func() {}, nil }
