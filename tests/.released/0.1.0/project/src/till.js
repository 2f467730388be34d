class Till {
  constructor(currency) {
    this.currency = currency;
    this.total = 0;
  }
  add(price) {
    return (this.total += price);
  }
}
module.exports = { Till, half: (n) => n / 2 };
