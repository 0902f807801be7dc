// Where does an object find a method that it does not have?
class Animal {
  #meals = 0;
  eat() {
    return ++this.#meals;
  }
}
class Dog extends Animal {
  bark() {
    return "woof";
  }
}
const dog = new Dog();
console.log(dog.bark(), dog.eat());
