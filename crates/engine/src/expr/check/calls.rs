//! The functions: `min`, `max`, `if`, `mod`, `floor`, `ceil`, `round`, `abs` and `count`.

use super::*;
use crate::expr::syntax::Function;

impl Checker<'_> {
    pub(super) fn call(
        &mut self,
        function: Function,
        arguments: &[Syntax],
        span: Range<usize>,
    ) -> Result<Part, Fault> {
        match (function, arguments) {
            (Function::Extreme(op), [first, others @ ..]) => self.extreme(op, first, others),
            (Function::OfOneNumber(op), [number]) => self.of_one_number(op, number),
            (Function::If, [guard, yes, no]) => self.choice(guard, yes, no, span),
            (Function::Mod, [number, divisor]) => {
                let number = self.check(number)?;
                let divisor = self.check(divisor)?;
                self.arithmetic(number, Op::Remainder, divisor)
            }
            (Function::Count, [test]) => self.count(test, span),
            _ => unreachable!("the grammar counts each function's arguments"),
        }
    }

    fn extreme(&mut self, op: Op, first: &Syntax, others: &[Syntax]) -> Result<Part, Fault> {
        let mut extreme = self.check(first)?;
        self.note_limit(&extreme);
        for other in others {
            let other = self.check(other)?;
            self.note_limit(&other);
            extreme = self.combine(op, extreme, other)?;
        }
        Ok(extreme)
    }

    fn of_one_number(&mut self, op: Op, number: &Syntax) -> Result<Part, Fault> {
        let part = self.check(number)?;
        let mut part = self.number(part)?;
        self.settle(&mut part)?;
        Ok(Part {
            node: Node::pair(op, part.node, Node::Number(0.0)),
            faces_of_a_die: None,
            ..part
        })
    }

    fn choice(
        &mut self,
        guard: &Syntax,
        yes: &Syntax,
        no: &Syntax,
        span: Range<usize>,
    ) -> Result<Part, Fault> {
        let guard = self.check(guard)?;
        let guard = self.yes_or_no(guard)?;
        let yes = self.guarded(&guard.node, true, yes)?;
        let no = self.guarded(&guard.node, false, no)?;
        self.refuse_one_roll_or_two(&guard, &yes)?;
        self.refuse_one_roll_or_two(&guard, &no)?;
        self.either(guard, [yes, no], span)
    }
}
