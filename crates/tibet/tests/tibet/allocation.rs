use crate::{BATTLES, built};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every request goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static COUNTING: Counting = Counting;

#[test]
fn a_battle_allocates_nothing() {
    for name in BATTLES {
        let game = built(name, &["options.pinning=true"]).game;
        let (mut rows, mut counts) = (vec![0; 500 * game.layout().width()], vec![0; game.layout().counters]);
        let before = ALLOCATIONS.get();
        game.play(1, 0, &mut rows, None);
        game.play(1, 0, &mut rows, Some(&mut counts));
        assert_eq!(ALLOCATIONS.get(), before, "{name}");
        game.replay(1, 0);
        assert!(ALLOCATIONS.get() > before, "the allocator is not counting");
    }
}
