// Why did changing the copy change the original?
const team = { name: "red", scores: [3] };
const alias = team;
const copy = { ...team };
alias.name = "blue";
copy.scores.push(5);
console.log(team.name, copy.name);
console.log(team.scores);
