//! One side's written plan, compiled. Only the game that made it knows its type.

use std::any::Any;
use std::sync::Arc;

#[derive(Clone)]
pub struct Plan(Arc<dyn Any + Send + Sync>);

impl Plan {
    pub fn new<P: Any + Send + Sync>(plan: Arc<P>) -> Self {
        Self(plan)
    }

    /// The plan as the game that made it knows it.
    pub fn typed<P: Any + Send + Sync>(&self) -> Arc<P> {
        let plan = Arc::clone(&self.0).downcast();
        plan.expect("a plan is only ever given back to the game that read it")
    }
}
