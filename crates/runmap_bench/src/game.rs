pub fn run(_: &mut crate::report::Report) {}
