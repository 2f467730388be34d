exports.Till = class Till {
  #sum = 0;
  add(parcel) {
    if (parcel.kg < 0) throw new RangeError("no such weight");
    this.#sum += parcel.kg > 20 ? 12 : 5;
  }
  get total() {
    return this.#sum;
  }
};
