let stock = 1;
export { stock as renamed };
export default function (count) {
  return "stock " + count;
}
export const restock = () => { stock += 10; };
