//! Working either panel.

use egui_kittest::{Harness, kittest::Queryable};

pub fn click<S>(panel: &mut Harness<S>, label: &str) {
    panel.get_all_by_label(label).last().unwrap().click();
    panel.run_steps(3);
}

#[track_caller]
pub fn wait_for<S>(
    panel: &mut Harness<'static, S>,
    is_done: impl Fn(&mut Harness<'static, S>) -> bool,
) {
    let has_happened = (0..3000).any(|_| {
        panel.step();
        std::thread::sleep(std::time::Duration::from_millis(5));
        is_done(panel)
    });
    assert!(has_happened);
}
