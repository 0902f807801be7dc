// Each field initializer and static block is a call with its own this.
class Account {
  static opened = 0;
  static {
    var first = "static";
    let second = this.opened;
    console.log(first, second);
  }
  #balance = (() => { const start = 5; return start; })();
  report = () => { return this.#balance; };
  static open() {
    Account.opened++;
    return new this();
  }
}
console.log(Account.open().report());
