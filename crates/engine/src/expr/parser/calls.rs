//! The functions: `min`, `max`, `if`, `mod`, `floor`, `ceil`, `round`, `abs` and `count`.

use super::*;

impl Parser<'_> {
    pub(super) fn call(&mut self, name: &str, span: Range<usize>) -> Result<Part, Fault> {
        self.next += 1;
        match name {
            "min" => self.least_or_greatest(Op::Min),
            "max" => self.least_or_greatest(Op::Max),
            "if" => self.choice(span.start),
            "mod" => self.remainder(),
            "floor" => self.function(Op::Floor),
            "ceil" => self.function(Op::Ceil),
            "round" => self.function(Op::Round),
            "abs" => self.function(Op::Abs),
            "count" => self.count(span.start),
            _ => {
                let fix = "use min, max, if, floor, ceil, round, abs, mod or count";
                fault(span, format!("there is no function `{name}`"), fix)
            }
        }
    }

    fn least_or_greatest(&mut self, op: Op) -> Result<Part, Fault> {
        let mut part = self.limit()?;
        loop {
            self.expect(
                &Token::Comma,
                "a comma and another number, or a closing bracket after two",
            )?;
            let next = self.limit()?;
            part = self.combine(op, part, next)?;
            if self.ahead(0) == &Token::Close {
                self.next += 1;
                return Ok(part);
            }
        }
    }

    fn limit(&mut self) -> Result<Part, Fault> {
        let part = self.expression(0)?;
        self.limits.push(part.span.clone());
        Ok(part)
    }

    fn function(&mut self, op: Op) -> Result<Part, Fault> {
        let part = self.expression(0)?;
        self.expect(&Token::Close, "a closing bracket")?;
        let mut part = self.number(part)?;
        self.settle(&mut part)?;
        Ok(Part {
            node: Node::pair(op, part.node, Node::Number(0.0)),
            faces_of_a_die: None,
            ..part
        })
    }

    fn remainder(&mut self) -> Result<Part, Fault> {
        const FORM: &str = "`mod(number, divisor)`";
        let number = self.expression(0)?;
        self.expect(&Token::Comma, FORM)?;
        let divisor = self.expression(0)?;
        self.expect(&Token::Close, FORM)?;
        self.arithmetic(number, Op::Remainder, divisor)
    }

    fn choice(&mut self, start: usize) -> Result<Part, Fault> {
        const FORM: &str = "`if(condition, value if so, value if not)`";
        let guard = self.expression(0)?;
        let guard = self.yes_or_no(guard)?;
        self.expect(&Token::Comma, FORM)?;
        let yes = self.guarded(&guard.node, true, 0)?;
        self.expect(&Token::Comma, FORM)?;
        let no = self.guarded(&guard.node, false, 0)?;
        self.expect(&Token::Close, FORM)?;
        self.refuse_one_roll_or_two(&guard, &yes)?;
        self.refuse_one_roll_or_two(&guard, &no)?;
        self.either(guard, [yes, no], start..self.tokens[self.next - 1].1.end)
    }
}
