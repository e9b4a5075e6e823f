//! Several queues that share the time (weighted fair queueing).

use super::BucketQueue;

/// A queue for each class of items, so that a class that only looks good cannot use up the time.
///
/// The class that has been charged least goes next, so a new one has many turns to catch up on. The
/// lesser class is the better. A turn costs 2, plus 1 for each better class that has items waiting.
pub struct FairQueue<C, P, T> {
    /// In order, with the queue of each at the same place in `queues`.
    classes: Vec<C>,
    accounts: Vec<Account>,
    queues: Vec<BucketQueue<P, T>>,
    current: usize,
}

#[derive(Clone, Copy, Default)]
struct Account {
    charged: u64,
    waiting: usize,
}

impl<C: Ord + Copy, P: Ord + Copy, T: Copy> FairQueue<C, P, T> {
    pub fn new() -> Self {
        Self { classes: Vec::new(), accounts: Vec::new(), queues: Vec::new(), current: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.accounts.iter().all(|account| account.waiting == 0)
    }

    pub fn bytes(&self) -> usize {
        let class = size_of::<(C, Account, BucketQueue<P, T>)>();
        self.queues.capacity() * class + self.queues.iter().map(BucketQueue::bytes).sum::<usize>()
    }

    pub fn push(&mut self, class: C, priority: P, item: T) {
        let place = self.classes.binary_search(&class).unwrap_or_else(|place| {
            self.classes.insert(place, class);
            self.accounts.insert(place, Account::default());
            self.queues.insert(place, BucketQueue::new());
            self.current += usize::from(place <= self.current);
            place
        });
        self.accounts[place].waiting += 1;
        self.queues[place].push(priority, item);
    }

    /// Gives the turn to the class that is due.
    pub fn next_turn(&mut self) {
        let open = self.accounts.iter_mut().enumerate().filter(|(_, account)| account.waiting > 0);
        if let Some(((place, account), cost)) =
            open.zip(2..).min_by_key(|((_, account), _)| account.charged)
        {
            self.current = place;
            account.charged += cost;
        }
    }

    /// The first item of the class whose turn it is, unless that has run out.
    pub fn pop(&mut self) -> Option<(P, T)> {
        let first = self.queues.get_mut(self.current)?.pop()?;
        self.accounts[self.current].waiting -= 1;
        Some(first)
    }
}
